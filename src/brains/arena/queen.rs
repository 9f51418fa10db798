//! The queen: she hatches on every tick that she can pay for, and steers by her flags.

use super::doctrine::is_news_scarce;
use super::fronts::Fronts;
use super::reckoning::{FADING, trip_ticks};
use super::sightings::Sightings;
use super::sites::Sites;
use crate::basics::grid::Cell;
use crate::battle::{Action, Caste, Decision, Flag, Order, Report, Rules, Senses};
use crate::brains::dials::Dials;
use crate::map::Resource::{self, Food, Points};
use crate::settings::Reports;

/// A flag stands at least so long, so that it can be heard and followed.
const FLAG_TICKS: u32 = 30;
/// At a heap that a commander watches it stands longer, as it takes a stream of readers to lay a trail.
const WATCHED_FLAG_TICKS: u32 = 60;
/// A colony has grown once it has food for so many hatchings to spare, or this percentage of the match is over.
const SPARE_HATCHINGS: u64 = 12;
const YOUTH: u32 = 15;
/// She points at food when her store is heading below this many hatchings.
const STOCK_HATCHINGS: f32 = 60.0;
/// The percentage points that each recent death of a worker adds to the army's share, and the most that all do.
const ARMY_PER_LOSS: f32 = 0.2;
const MOST_EXTRA_ARMY: f32 = 30.0;
/// With a recent death for so many living workers, a new worker would only walk into the enemy.
const WORKERS_PER_LOSS_IN_A_ROUT: f32 = 8.0;
/// Trails need traffic, so where they count she keeps the army's share this low until she has so many workers.
const MOST_ARMY_BEFORE_ROADS: u32 = 24;
const WORKERS_FOR_ROADS: u32 = 350;
/// Heaps lie far out there, so a soldier hatched in the last ticks gains less than a worker carries.
const MOST_ARMY_AT_THE_END: u32 = 20;
const ENDING_TICKS: u32 = 1000;
/// The ticks of a round to food and to points, as she hopes for them until she knows.
const USUAL_FOOD_TRIP: u32 = 70;
const USUAL_POINTS_TRIP: u32 = 140;
/// How long before the end she calls everyone home if she knows of no points.
const USUAL_RECALL_TICKS: u32 = 40;
/// Once she has asked for points, she asks for food again only if she is short by far more than so many hatchings.
const SLACK_HATCHINGS: u64 = 400;
/// A commander that costs more than so many workers is never hatched.
const DEAREST_COMMANDER: u32 = 8;
/// What is owed to the army is counted in percent of a commander, up to three whole ones.
const WHOLE_COMMANDER: u32 = 100;
const MOST_OWED: u32 = 3 * WHOLE_COMMANDER;
/// A war flag that is up stays up until its front has calmed to this share of the dial `alarm`.
const LINGERING_ALARM: f32 = 0.3;

#[derive(Default)]
struct PlantedFlag {
    /// `None` while the flag is down.
    place: Option<Cell>,
    /// The tick on which it was last planted or taken down.
    since: u32,
}

#[derive(Default)]
pub struct Queen {
    tick: u32,
    order: Option<Order>,
    /// She knows of heaps by either `sites` or `sightings`, as the rules have it.
    sites: Sites,
    sightings: Sightings,
    fronts: Fronts,
    forage_flag: PlantedFlag,
    war_flag: PlantedFlag,
    /// Whether food has ever been to spare.
    has_grown: bool,
    recent_income: f32,
    recent_losses: f32,
    /// The store after her last hatching.
    food_left: u64,
    /// Each hatching adds the army's share to this, and a whole commander is hatched when it is due.
    owed_to_army: u32,
    /// The commanders hatched since the war flag last moved.
    mustered: u32,
}

impl Queen {
    pub fn doing(&self) -> &'static str {
        match (self.order, self.war_flag.place) {
            (Some(Order::Home), _) => "calling everyone home",
            (_, Some(_)) => "sending commanders to the war flag",
            (Some(Order::Food), _) => "growing the colony",
            (Some(Order::Points), _) => "has food enough, and wants points",
            _ => "growing and scoring",
        }
    }

    pub fn rule(&mut self, dials: &Dials, senses: &Senses) -> Decision {
        let Some(report) = senses.report() else { return Decision::default() };
        let rules = senses.rules();
        self.learn(dials, &report, senses);
        let order = self.choose_order(dials, &report, rules);
        self.order = Some(order);
        let action = self.hatch(dials, &report, rules);
        if dials.flags == 0 {
            self.forage_flag.place = None;
            self.war_flag.place = None;
        } else {
            self.place_forage_flag(dials, &report, rules);
            self.place_war_flag(dials);
        }
        action
            .and_order(order)
            .and_flag(Flag::Forage, self.forage_flag.place.map(Cell::xy))
            .and_flag(Flag::War, self.war_flag.place.map(Cell::xy))
    }

    /// Takes in one tick's news.
    fn learn(&mut self, dials: &Dials, report: &Report, senses: &Senses) {
        self.tick += 1;
        self.recent_income = self.recent_income * FADING + report.food.saturating_sub(self.food_left) as f32;
        self.recent_losses = self.recent_losses * FADING + report.workers_lost as f32;
        match senses.rules().reports {
            Reports::Loads => {
                let order = self.order.unwrap_or_default();
                self.sites.learn(senses.deliveries(), senses.losses(), order, self.war_flag.place);
            }
            Reports::Sightings => self.sightings.learn(senses.deliveries(), senses.losses()),
        }
        self.fronts.learn(senses.losses());
        let is_young = self.tick * 100 <= self.match_ticks(report) * YOUTH;
        if !is_young || report.food >= mean_cost(dials, senses.rules()) * SPARE_HATCHINGS {
            self.has_grown = true;
        }
    }

    fn match_ticks(&self, report: &Report) -> u32 {
        self.tick + report.ticks_left
    }

    fn steps_to_nearest(&self, resource: Resource) -> Option<u32> {
        self.sites.steps_to(resource).chain(self.sightings.steps_to(resource)).min()
    }

    /// The ticks of a worker's round to the nearest heap of `resource`.
    fn shortest_trip(&self, resource: Resource) -> u32 {
        match (self.steps_to_nearest(resource), resource) {
            (Some(steps), _) => trip_ticks(steps),
            (None, Food) => USUAL_FOOD_TRIP,
            (None, Points) => USUAL_POINTS_TRIP,
        }
    }

    /// The food that is still worth spending: a hatching on every tick while a worker can earn her cost.
    fn food_wanted(&self, dials: &Dials, report: &Report, rules: &Rules) -> u64 {
        let ticks_to_earn_cost =
            u64::from(self.shortest_trip(Food)) * u64::from(rules.worker_cost) / u64::from(rules.capacity);
        // She allows two and a half times that, as heaps run out and workers die, and then one trip for points.
        let payback_ticks = ticks_to_earn_cost * 5 / 2 + u64::from(self.shortest_trip(Points));
        u64::from(report.ticks_left).saturating_sub(payback_ticks) * mean_cost(dials, rules)
    }

    /// She orders food, then both, then points, then home. Each is given once, unless the player changes the match.
    fn choose_order(&self, dials: &Dials, report: &Report, rules: &Rules) -> Order {
        // A forage flag that all read can ask for food, and scouts may then still bring word of points.
        let flag_can_ask_for_food = rules.flags && dials.flags != 0 && !is_news_scarce(rules);
        if self.is_time_for_home(report) {
            Order::Home
        } else if self.has_food_enough(dials, report, rules) {
            Order::Points
        } else if !self.has_grown && !flag_can_ask_for_food {
            Order::Food
        } else {
            Order::Gather
        }
    }

    fn is_time_for_home(&self, report: &Report) -> bool {
        let is_last_quarter = report.ticks_left <= self.match_ticks(report) / 4;
        // With less time than that, nobody who is not yet loaded could bring anything back.
        let recall_ticks = self.steps_to_nearest(Points).unwrap_or(USUAL_RECALL_TICKS);
        is_last_quarter && (self.order == Some(Order::Home) || report.ticks_left <= recall_ticks)
    }

    fn has_food_enough(&self, dials: &Dials, report: &Report, rules: &Rules) -> bool {
        let wanted = self.food_wanted(dials, report, rules);
        if self.order == Some(Order::Points) {
            wanted <= 2 * report.food + SLACK_HATCHINGS * mean_cost(dials, rules)
        } else {
            wanted <= report.food
        }
    }

    /// Hatches the ant that is due, or waits for the food for it.
    fn hatch(&mut self, dials: &Dials, report: &Report, rules: &Rules) -> Action {
        self.food_left = report.food;
        let caste = self.caste_due(report, rules);
        let Some(cost) = rules.cost(caste).filter(|&cost| cost <= report.food) else { return Action::Wait };
        self.food_left -= cost;
        self.owed_to_army = (self.owed_to_army + self.army_share(dials, report, rules)).min(MOST_OWED);
        if caste == Caste::Commander {
            self.owed_to_army = self.owed_to_army.saturating_sub(WHOLE_COMMANDER);
            self.mustered += 1;
        }
        Action::Hatch(caste)
    }

    fn caste_due(&self, report: &Report, rules: &Rules) -> Caste {
        let is_too_dear = rules.commander_cost > DEAREST_COMMANDER * rules.worker_cost;
        let has_too_few = report.commanders < rules.commanders.min(2);
        let is_owed = self.owed_to_army >= WHOLE_COMMANDER;
        if !is_too_dear && (has_too_few || is_owed) { Caste::Commander } else { Caste::Worker }
    }

    /// The percentage of hatchings that should be commanders.
    fn army_share(&self, dials: &Dials, report: &Report, rules: &Rules) -> u32 {
        // Without flags she isn't told where her ants die, so she assumes the worst.
        let is_besieged = self.fronts.is_besieged() || !rules.flags;
        let is_routed = self.recent_losses * WORKERS_PER_LOSS_IN_A_ROUT > report.workers as f32;
        if is_besieged && is_routed {
            return 100;
        }
        // A young colony needs every crumb for workers, unless they are being killed.
        let mut in_peace = if self.has_grown { dials.army } else { dials.army * 3 / 5 };
        if is_news_scarce(rules) && report.workers < WORKERS_FOR_ROADS {
            in_peace = in_peace.min(MOST_ARMY_BEFORE_ROADS);
        }
        if is_news_scarce(rules) && report.ticks_left < ENDING_TICKS {
            in_peace = in_peace.min(MOST_ARMY_AT_THE_END);
        }
        let for_losses = (self.recent_losses * ARMY_PER_LOSS).min(MOST_EXTRA_ARMY) as u32;
        in_peace + for_losses
    }

    fn place_forage_flag(&mut self, dials: &Dials, report: &Report, rules: &Rules) {
        let least_ticks = match self.forage_flag.place {
            None => 0,
            Some(place) if self.sightings.is_watched(place) => WATCHED_FLAG_TICKS,
            Some(_) => FLAG_TICKS,
        };
        if self.tick < self.forage_flag.since + least_ticks {
            return;
        }
        let place = if !self.has_grown {
            self.next_heap(Food)
        } else if self.order == Some(Order::Gather)
            && self.is_store_running_low(dials, report, rules)
            && let Some(food) = self.next_heap(Food)
        {
            Some(food)
        } else {
            self.next_heap(Points)
        };
        self.forage_flag = PlantedFlag { place, since: self.tick };
    }

    /// Whether her store will be low by the time that workers who are sent for food now come back.
    fn is_store_running_low(&self, dials: &Dials, report: &Report, rules: &Rules) -> bool {
        let cost_per_tick = mean_cost(dials, rules) as f32;
        let income_per_tick = self.recent_income * (1.0 - FADING);
        let store_by_then = report.food as f32 + (income_per_tick - cost_per_tick) * self.shortest_trip(Food) as f32;
        store_by_then < cost_per_tick * STOCK_HATCHINGS
    }

    /// Gives a heap of `resource` its turn with the forage flag.
    fn next_heap(&mut self, resource: Resource) -> Option<Cell> {
        self.sites.take_turn(resource).or_else(|| self.sightings.take_turn(resource))
    }

    fn place_war_flag(&mut self, dials: &Dials) {
        let flag = self.war_flag.place;
        let alarm = if flag.is_some() { dials.alarm as f32 * LINGERING_ALARM } else { dials.alarm as f32 };
        let front = self.fronts.worst(flag).filter(|front| front.urgency() >= alarm);
        if flag.is_some() {
            let has_stood_long_enough = self.tick >= self.war_flag.since + FLAG_TICKS;
            let is_wave_due = self.mustered >= dials.wave || front.is_some_and(|front| front.is_siege());
            if !has_stood_long_enough || !is_wave_due {
                return;
            }
        }
        let place = match front {
            // It is the flag's moving that starts a wave, so with no better place it is moved by a cell.
            Some(front) if Some(front.place) == flag => Some(front.place.shifted((1, 0))),
            Some(front) => Some(front.place),
            None => None,
        };
        if place != flag {
            self.war_flag = PlantedFlag { place, since: self.tick };
            self.mustered = 0;
        }
    }
}

/// What a hatching costs on average, with the share of commanders that the dial `army` asks for.
fn mean_cost(dials: &Dials, rules: &Rules) -> u64 {
    let commander_cost = rules.commander_cost.min(DEAREST_COMMANDER * rules.worker_cost);
    let for_workers = u64::from(rules.worker_cost) * u64::from(100 - dials.army);
    let for_commanders = u64::from(commander_cost) * u64::from(dials.army);
    (for_workers + for_commanders).div_ceil(100)
}
