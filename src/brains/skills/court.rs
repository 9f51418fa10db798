//! A queen's bookkeeping: the season, her losses, and what she can afford.

use crate::battle::{Action, Caste, Order, Report, Senses};
use crate::settings::TICKS_PER_SECOND;

/// After so long without a crumb, there is probably no food to be had.
const FAMINE_TICKS: u32 = 400;

#[derive(Default)]
pub struct Court {
    ticks: u32,
    order: Order,
    most_workers: u32,
    food_expected: u64,
    last_fed: u32,
}

impl Court {
    pub fn doing(&self) -> Option<&'static str> {
        (self.ticks > 0).then_some(match self.order {
            Order::Gather => "asking for both food and points",
            Order::Food => "growing the colony",
            Order::Points => "going for the score",
            Order::Home => "calling everyone home",
            Order::Raid => "calling a raid",
        })
    }

    /// Must come first on every tick.
    pub fn observe(&mut self, report: &Report) {
        self.ticks += 1;
        self.most_workers = self.most_workers.max(report.workers);
        if report.food > self.food_expected {
            self.last_fed = self.ticks;
        }
        self.food_expected = report.food;
    }

    /// Food early, points later, and home in time.
    pub fn seasonal_order(&self, report: &Report, senses: &Senses) -> Order {
        let (temper, total) = (senses.temper(), self.ticks + report.ticks_left);
        if report.ticks_left <= (temper.recall * TICKS_PER_SECOND).min(total / 4) {
            Order::Home
        } else if self.ticks * 100 >= temper.switch * total {
            Order::Points
        } else if self.ticks > self.last_fed + FAMINE_TICKS {
            Order::Gather
        } else {
            Order::Food
        }
    }

    /// The share of her workers, at their most, that she lacks now, in percent.
    pub fn shortfall(&self, report: &Report) -> u32 {
        (self.most_workers - report.workers) * 100 / self.most_workers.max(1)
    }

    /// Hatches a commander while she has fewer than `commanders`, and otherwise a worker.
    pub fn hatch(&mut self, commanders: u32, report: &Report, senses: &Senses) -> Action {
        // Without workers nobody would bring the food for anything else.
        let caste = if report.commanders < commanders && report.workers > report.commanders {
            Caste::Commander
        } else {
            Caste::Worker
        };
        match senses.rules().cost(caste).filter(|&cost| cost <= report.food) {
            Some(cost) => {
                self.food_expected -= cost;
                Action::Hatch(caste)
            }
            None => Action::Wait,
        }
    }

    pub fn proclaim(&mut self, order: Order) -> Order {
        self.order = order;
        order
    }
}
