//! A queen's bookkeeping: the season, her losses, and what she can afford.

use crate::basics::limits::TICKS_PER_SECOND;
use crate::battle::{Action, Caste, Order, Report, Rules, Senses};
use crate::brains::dials::Dials;

/// After so long without a crumb, there is probably no food to be had.
const FAMINE_TICKS: u32 = 400;
/// About how long income and deaths stay on her mind.
const MEMORY_TICKS: u64 = 200;
/// While the colony grows she lets points in for a moment now and then. It costs little, since
/// mostly the workers who have found no food pick them up.
const GATHER_PERIOD_TICKS: u32 = 200;
const GATHER_TICKS: std::ops::Range<u32> = 70..90;
/// The losses, in percent, at which she asks for food again to replace her dead.
const BEARABLE_SHORTFALL: u32 = 25;
/// The death of a commander weighs as much as that of so many workers.
const WORKERS_PER_COMMANDER_LOST: u32 = 3;
/// A commander that costs more than so many workers is never worth the wait.
const DEAREST_COMMANDER: u32 = 12;

/// How one rival's queen spends her food.
pub struct Policy {
    /// The workers that she adds to those at the start, at most.
    pub growth: u32,
    pub workers_per_commander: u32,
    /// The extra commanders that she wants for a hundred recent deaths.
    pub vengeance: u32,
    /// She keeps back the food for one commander for so many workers, against a siege.
    pub workers_per_reserve: u32,
}

/// A sum of late events, in which each fades over [`MEMORY_TICKS`].
#[derive(Default)]
struct Recent {
    thousandths: u64,
}

impl Recent {
    fn add_tick(&mut self, amount: u64) {
        self.thousandths -= self.thousandths.div_ceil(MEMORY_TICKS);
        self.thousandths += amount * 1000;
    }

    fn total(&self) -> u64 {
        self.thousandths / 1000
    }
}

#[derive(Default)]
pub struct QueenPlan {
    dials: Dials,
    ticks: u32,
    order: Order,
    most_workers: u32,
    /// The store after her last hatching. Anything more has been brought in since.
    food_expected: u64,
    /// The tick on which food last came in.
    last_fed: u32,
    income: Recent,
    deaths: Recent,
    /// The tick on which the colony stopped growing.
    grown_at: Option<u32>,
    /// Whether she is hatching commanders beyond her standing army, to answer deaths.
    is_arming: bool,
}

impl QueenPlan {
    pub fn doing(&self) -> &'static str {
        match self.order {
            Order::Gather | Order::Food | Order::Points if self.is_arming => "raising commanders to answer her losses",
            Order::Gather => "asking for both food and points",
            Order::Food => "growing the colony",
            Order::Points => "going for the score",
            Order::Home => "calling everyone home",
            Order::Raid => "calling a raid",
        }
    }

    /// Call this first on every tick.
    pub fn observe(&mut self, report: &Report, dials: Dials) {
        self.dials = dials;
        self.ticks += 1;
        self.most_workers = self.most_workers.max(report.workers);
        if report.food > self.food_expected {
            self.last_fed = self.ticks;
        }
        self.income.add_tick(report.food.saturating_sub(self.food_expected));
        self.deaths.add_tick(u64::from(report.workers_lost + WORKERS_PER_COMMANDER_LOST * report.commanders_lost));
        self.food_expected = report.food;
    }

    /// She asks for food early, points later, and home in time.
    pub fn seasonal_order(&self, report: &Report) -> Order {
        let match_ticks = self.ticks + report.ticks_left;
        let recall_ticks = (self.dials.recall * TICKS_PER_SECOND).min(match_ticks / 4);
        if report.ticks_left <= recall_ticks {
            Order::Home
        } else if self.ticks * 100 >= self.dials.switch * match_ticks {
            Order::Points
        } else if self.ticks > self.last_fed + FAMINE_TICKS {
            Order::Gather
        } else {
            Order::Food
        }
    }

    /// She follows the seasons, but with some points early, an early switch at full strength, and food again
    /// after heavy losses.
    pub fn planned_order(&mut self, policy: &Policy, report: &Report, senses: &Senses) -> Order {
        let season = self.seasonal_order(report);
        // She hatches one ant a tick, so the store can run far ahead of the head count.
        let paid_for = u64::from(report.workers) + report.food / u64::from(senses.rules().worker_cost);
        if season == Order::Points || paid_for >= u64::from(senses.rules().workers + policy.growth) {
            self.stop_growing();
        }
        let has_grown = self.grown_at.is_some();
        let lets_points_in = GATHER_TICKS.contains(&(self.ticks % GATHER_PERIOD_TICKS));
        if season == Order::Home {
            Order::Home
        } else if has_grown && !self.needs_food_again(report, senses) {
            Order::Points
        } else if has_grown || lets_points_in {
            Order::Gather
        } else {
            season
        }
    }

    fn needs_food_again(&self, report: &Report, senses: &Senses) -> bool {
        let has_losses_to_answer = self.is_arming || self.shortfall(report) > BEARABLE_SHORTFALL;
        let is_store_empty = report.food < u64::from(senses.rules().commander_cost);
        let has_time_to_recover = report.ticks_left > self.ticks / 3;
        has_losses_to_answer && is_store_empty && has_time_to_recover
    }

    pub fn dials(&self) -> Dials {
        self.dials
    }

    pub fn stop_growing(&mut self) {
        self.grown_at.get_or_insert(self.ticks);
    }

    pub fn ticks_since_grown(&self) -> Option<u32> {
        self.grown_at.map(|tick| self.ticks - tick)
    }

    /// The share of the match that has been played, in percent.
    pub fn progress(&self, report: &Report) -> u32 {
        self.ticks * 100 / (self.ticks + report.ticks_left)
    }

    /// How long a worker takes, at the present rate, to bring in what she cost.
    pub fn payback_ticks(&self, report: &Report, senses: &Senses) -> u64 {
        let cost_of_all = u64::from(report.workers) * u64::from(senses.rules().worker_cost);
        cost_of_all * MEMORY_TICKS / self.income.total().max(1)
    }

    /// Hatches commanders first, and more of them after deaths. Workers get the food that is not kept back.
    pub fn spend(&mut self, policy: &Policy, report: &Report, senses: &Senses) -> Action {
        let rules = senses.rules();
        let standing = rules.commanders + report.workers / policy.workers_per_commander;
        let avengers = self.deaths.total() * u64::from(policy.vengeance) / 100;
        let lacks_commanders = u64::from(report.commanders) < u64::from(standing) + avengers
            && report.commanders < report.workers
            && can_afford_commanders(rules);
        self.is_arming = lacks_commanders && report.commanders >= standing;
        let commanders_in_reserve =
            if can_afford_commanders(rules) { report.workers / policy.workers_per_reserve } else { 0 };
        let reserve = u64::from(commanders_in_reserve) * u64::from(rules.commander_cost);
        let has_room = report.workers < rules.workers + policy.growth;
        if lacks_commanders {
            self.buy(Caste::Commander, report, senses)
        } else if has_room && report.food >= reserve + u64::from(rules.worker_cost) {
            self.buy(Caste::Worker, report, senses)
        } else {
            Action::Wait
        }
    }

    /// The share of her workers, at their most, that she lacks now, in percent.
    pub fn shortfall(&self, report: &Report) -> u32 {
        (self.most_workers - report.workers) * 100 / self.most_workers.max(1)
    }

    /// Hatches a commander while she has fewer than `commanders`, and otherwise a worker.
    pub fn hatch(&mut self, commanders: u32, report: &Report, senses: &Senses) -> Action {
        // Without workers nobody would bring the food for anything else.
        let caste = if report.commanders < commanders.min(report.workers) && can_afford_commanders(senses.rules()) {
            Caste::Commander
        } else {
            Caste::Worker
        };
        self.buy(caste, report, senses)
    }

    fn buy(&mut self, caste: Caste, report: &Report, senses: &Senses) -> Action {
        match senses.rules().cost(caste) {
            Some(cost) if cost <= report.food => {
                self.food_expected -= cost;
                Action::Hatch(caste)
            }
            _ => Action::Wait,
        }
    }

    /// Keeps the order that she gives, for [`doing`](Self::doing).
    pub fn remember_order(&mut self, order: Order) {
        self.order = order;
    }
}

/// Saving up for a dearer commander would stop the colony from growing.
fn can_afford_commanders(rules: &Rules) -> bool {
    rules.commander_cost <= DEAREST_COMMANDER * rules.worker_cost
}
