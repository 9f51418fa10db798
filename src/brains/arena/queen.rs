//! The queen: she hatches on every tick that she can pay for, and steers by her flags.

use super::forager::Forager;
use super::fronts::Fronts;
use super::sightings::Sightings;
use super::sites::{FADING, Site, Sites, trip};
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
/// The rounds to food and to points, as she hopes for them until she knows.
const USUAL_TRIPS: [u32; 2] = [70, 140];

#[derive(Default)]
pub struct Queen {
    tick: u32,
    order: Option<Order>,
    /// She knows of heaps by the one or the other, as the rules have it.
    sites: Sites,
    sightings: Sightings,
    fronts: Fronts,
    /// Each flag, with the tick on which it was last moved.
    forage: (Option<Cell>, u32),
    war: (Option<Cell>, u32),
    /// Whether food has ever been to spare.
    has_grown: bool,
    /// Recent sums.
    income: f32,
    losses: f32,
    /// The store after her last hatching.
    food: u64,
    /// In percent of a commander.
    owed: u32,
    /// Commanders hatched since the war flag last moved.
    mustered: u32,
}

impl Queen {
    pub fn doing(&self) -> &'static str {
        match (self.order, self.war.0) {
            (Some(Order::Home), _) => "calling everyone home",
            (_, Some(_)) => "sending commanders to the war flag",
            (Some(Order::Food), _) => "growing the colony",
            (Some(Order::Points), _) => "has food enough, and wants points",
            _ => "growing and scoring",
        }
    }

    pub fn rule(&mut self, dials: &Dials, senses: &Senses) -> Decision {
        let (Some(report), rules) = (senses.report(), senses.rules()) else { return Decision::default() };
        self.tick += 1;
        self.income = self.income * FADING + report.food.saturating_sub(self.food) as f32;
        self.losses = self.losses * FADING + report.workers_lost as f32;
        match rules.reports {
            Reports::Loads => {
                self.sites.learn(senses.deliveries(), senses.losses(), self.order.unwrap_or_default(), self.war.0)
            }
            Reports::Sightings => self.sightings.learn(senses.deliveries(), senses.losses()),
        }
        self.fronts.learn(senses.losses());
        let is_young = self.tick * 100 <= (self.tick + report.ticks_left) * YOUTH;
        self.has_grown |= !is_young || report.food >= mean_cost(dials, rules) * SPARE_HATCHINGS;
        let order = self.choose_order(dials, &report, rules);
        self.order = Some(order);
        let hatching = self.choose_hatching(dials, &report, rules);
        self.food = report.food - hatching.and_then(|caste| rules.cost(caste)).unwrap_or(0);
        let decision = hatching.map_or(Action::Wait, Action::Hatch).and_order(order);
        if dials.flags == 0 {
            (self.forage.0, self.war.0) = (None, None);
        } else {
            self.place_forage_flag(dials, &report, rules);
            self.place_war_flag(dials);
        }
        decision.and_flag(Flag::Forage, self.forage.0.map(Cell::xy)).and_flag(Flag::War, self.war.0.map(Cell::xy))
    }

    fn trips(&self) -> [u32; 2] {
        [Food, Points].map(|kind| self.steps_to_nearest(kind).map_or(USUAL_TRIPS[kind as usize], trip))
    }

    fn steps_to_nearest(&self, kind: Resource) -> Option<u32> {
        self.sites.of(kind).map(Site::steps).chain(self.sightings.steps_to(kind)).min()
    }

    /// The food that is still worth spending: a hatching on every tick while a worker can earn her cost.
    fn food_wanted(&self, dials: &Dials, report: &Report, rules: &Rules) -> u64 {
        let [to_food, to_points] = self.trips().map(u64::from);
        // Two and a half times the bare figure, as heaps run out and workers die.
        let payback = to_food * u64::from(rules.worker_cost) / u64::from(rules.capacity) * 5 / 2 + to_points;
        u64::from(report.ticks_left).saturating_sub(payback) * mean_cost(dials, rules)
    }

    /// Food, both, points, home. Each is given once, unless the player changes the match.
    fn choose_order(&self, dials: &Dials, report: &Report, rules: &Rules) -> Order {
        let (length, wanted) = (self.tick + report.ticks_left, self.food_wanted(dials, report, rules));
        // From then on, nobody who is not yet loaded could bring anything back.
        let recall = self.steps_to_nearest(Points).unwrap_or(40).min(length / 4);
        match self.order {
            Some(Order::Home) if report.ticks_left <= length / 4 => Order::Home,
            _ if report.ticks_left <= recall => Order::Home,
            Some(Order::Points) if wanted <= 2 * report.food + 400 * mean_cost(dials, rules) => Order::Points,
            _ if wanted <= report.food => Order::Points,
            // A forage flag that all read can ask for food, and scouts may then still bring word of points.
            _ if !self.has_grown && (!rules.flags || dials.flags == 0 || Forager::suits(rules)) => Order::Food,
            _ => Order::Gather,
        }
    }

    fn choose_hatching(&mut self, dials: &Dials, report: &Report, rules: &Rules) -> Option<Caste> {
        // A young colony needs every crumb for workers, unless they are being killed.
        let mut peacetime = if self.has_grown { dials.army } else { dials.army * 3 / 5 };
        if Forager::suits(rules) && report.workers < WORKERS_FOR_ROADS {
            peacetime = peacetime.min(MOST_ARMY_BEFORE_ROADS);
        }
        if Forager::suits(rules) && report.ticks_left < ENDING_TICKS {
            peacetime = peacetime.min(MOST_ARMY_AT_THE_END);
        }
        // Without flags she isn't told where they die.
        let is_besieged = self.fronts.is_besieged() || !rules.flags;
        let is_routed = self.losses * WORKERS_PER_LOSS_IN_A_ROUT > report.workers as f32 && is_besieged;
        let share = if is_routed { 100 } else { peacetime + (self.losses * ARMY_PER_LOSS).min(MOST_EXTRA_ARMY) as u32 };
        let is_short = report.commanders < rules.commanders.min(2);
        let is_dear = rules.commander_cost > 8 * rules.worker_cost;
        let caste = if !is_dear && (is_short || self.owed >= 100) { Caste::Commander } else { Caste::Worker };
        if rules.cost(caste)? > report.food {
            return None;
        }
        self.owed = (self.owed + share).min(300).saturating_sub(if caste == Caste::Commander { 100 } else { 0 });
        self.mustered += u32::from(caste == Caste::Commander);
        Some(caste)
    }

    fn place_forage_flag(&mut self, dials: &Dials, report: &Report, rules: &Rules) {
        let (flag, since) = self.forage;
        let least_ticks = match flag {
            None => 0,
            Some(place) if self.sightings.is_watched(place) => WATCHED_FLAG_TICKS,
            Some(_) => FLAG_TICKS,
        };
        if self.tick < since + least_ticks {
            return;
        }
        let (cost, income) = (mean_cost(dials, rules) as f32, self.income * (1.0 - FADING));
        let in_a_while = report.food as f32 + (income - cost) * self.trips()[Food as usize] as f32;
        let kinds: &[_] = match self.order {
            _ if !self.has_grown => &[Food],
            Some(Order::Gather) if in_a_while < cost * STOCK_HATCHINGS => &[Food, Points],
            _ => &[Points],
        };
        let site = kinds.iter().find_map(|&kind| self.sites.next(kind).or_else(|| self.sightings.next(kind)));
        self.forage = (site, self.tick);
    }

    fn place_war_flag(&mut self, dials: &Dials) {
        let (flag, since) = self.war;
        let alarm = dials.alarm as f32 * if flag.is_some() { 0.3 } else { 1.0 };
        let front = self.fronts.worst(flag).filter(|front| front.urgency() >= alarm);
        let is_ready = self.mustered >= dials.wave || flag.is_none() || front.is_some_and(|front| front.is_siege());
        if !is_ready || flag.is_some() && self.tick < since + FLAG_TICKS {
            return;
        }
        // It is the flag's moving that starts a wave, so with no better place it is moved by a cell.
        let place = front.map(|front| front.place.shifted((i32::from(Some(front.place) == flag), 0)));
        if place != flag {
            (self.war, self.mustered) = ((place, self.tick), 0);
        }
    }
}

fn mean_cost(dials: &Dials, rules: &Rules) -> u64 {
    let commander = u64::from(rules.commander_cost.min(8 * rules.worker_cost));
    (u64::from(rules.worker_cost) * u64::from(100 - dials.army) + commander * u64::from(dials.army)).div_ceil(100)
}
