//! Version 1 of what passes between the game and a sandboxed ant. No number here may ever change.

use std::ops::Range;

use crate::basics::chance::Chance;
use crate::basics::grid::Direction::{self, East, North, South, West};
use crate::battle::{Action, Caste, Flag, Order, Patch, Report, Rules, Senses};
use crate::map::Resource::{self, Food, Points};

pub const MEMORY: &str = "memory";
/// The function that says where the senses go. Its name carries the version.
pub const SENSES: &str = "myrmex_1";
pub const DECIDE: &str = "decide";
/// The first of these that a module exports is called once, unless the module calls it itself.
pub const CONSTRUCTORS: [&str; 2] = ["_initialize", "__wasm_call_ctors"];

// The senses are so many words of 32 bits, laid out as follows.
pub const WORDS: usize = 68;
const OWN_STATE: Range<usize> = 0..9;
const PATCH_HERE: Range<usize> = 9..15;
const PATCHES_BESIDE: Range<usize> = 15..39;
const FLAG_PLACES: Range<usize> = 39..45;
const CALL_AGE: usize = 45;
const NEAREST_ENEMY: Range<usize> = 46..49;
const REPORT: Range<usize> = 49..56;
const RULES: Range<usize> = 56..WORDS;

// An item's code is its place in its list.
const CASTES: [Caste; 3] = [Caste::Worker, Caste::Commander, Caste::Queen];
pub const ORDERS: [Order; 5] = [Order::Gather, Order::Food, Order::Points, Order::Home, Order::Raid];
const DIRECTIONS: [Direction; 4] = [North, East, South, West];
const RESOURCES: [Resource; 2] = [Food, Points];
pub const FLAGS: [Flag; 2] = [Flag::Forage, Flag::War];
const NOTHING: i32 = -1;
/// In the news, the castes of the dead are numbered after the resources.
const FIRST_CODE_OF_A_LOSS: i32 = 2;

/// The words are what happened, and how far east and south.
pub type NewsItem = [i32; 3];

pub fn senses(senses: &Senses, chance: Chance) -> [i32; WORDS] {
    let mut words = [0; WORDS];
    words[OWN_STATE].copy_from_slice(&own_state(senses, chance));
    words[PATCH_HERE].copy_from_slice(&patch(senses.here()));
    words[PATCHES_BESIDE].copy_from_slice(DIRECTIONS.map(|direction| patch(senses.beside(direction))).as_flattened());
    words[FLAG_PLACES].copy_from_slice(FLAGS.map(|flag| flag_place(senses, flag)).as_flattened());
    words[CALL_AGE] = senses.call_age().map_or(0, capped);
    words[NEAREST_ENEMY].copy_from_slice(&nearest_enemy(senses));
    if let Some(queens_report) = senses.report() {
        words[REPORT].copy_from_slice(&report(&queens_report));
    }
    words[RULES].copy_from_slice(&rules(senses.rules()));
    words
}

fn own_state(senses: &Senses, mut chance: Chance) -> [i32; 9] {
    [
        code(CASTES, senses.caste()),
        code(ORDERS, senses.order()),
        senses.wounded().into(),
        senses.last_action_worked().into(),
        capped(senses.carried(Food)),
        capped(senses.carried(Points)),
        capped(senses.trail_length()),
        senses.step_back().map_or(NOTHING, |direction| code(DIRECTIONS, direction)),
        chance.bits() as i32,
    ]
}

fn patch(patch: Patch) -> [i32; 6] {
    [
        patch.is_blocked().into(),
        capped(patch.units(Food)),
        capped(patch.units(Points)),
        capped(patch.pheromone()),
        capped(patch.enemies()),
        patch.is_home().into(),
    ]
}

/// The first word says whether the flag stands.
fn flag_place(senses: &Senses, flag: Flag) -> [i32; 3] {
    match senses.flag(flag) {
        Some((east, south)) => [1, east, south],
        None => [0, 0, 0],
    }
}

fn nearest_enemy(senses: &Senses) -> [i32; 3] {
    let Some(enemy) = senses.nearest_enemy() else { return [NOTHING, 0, 0] };
    let (east, south) = enemy.offset;
    [code(CASTES, enemy.caste), east, south]
}

fn report(report: &Report) -> [i32; 7] {
    [
        capped(report.ticks_left),
        capped(report.score),
        capped(report.food),
        capped(report.workers),
        capped(report.commanders),
        capped(report.workers_lost),
        capped(report.commanders_lost),
    ]
}

fn rules(rules: &Rules) -> [i32; 12] {
    [
        capped(rules.workers),
        capped(rules.commanders),
        capped(rules.capacity),
        capped(rules.worker_cost),
        capped(rules.commander_cost),
        capped(rules.sight),
        capped(rules.queen_radius),
        capped(rules.commander_radius),
        capped(rules.decay_ticks),
        rules.workers_hear_queen.into(),
        rules.flags.into(),
        rules.pheromone_enabled.into(),
    ]
}

/// The loads that came in, and then the ants that died.
pub fn news(senses: &Senses) -> Vec<NewsItem> {
    let mut news = Vec::new();
    for load in senses.deliveries() {
        let (east, south) = load.place;
        news.push([code(RESOURCES, load.resource), east, south]);
    }
    for loss in senses.losses() {
        let (east, south) = loss.place;
        news.push([FIRST_CODE_OF_A_LOSS + code(CASTES, loss.caste), east, south]);
    }
    news
}

/// The tens of an action's code say what the ant does, and the ones say which way or with what.
pub fn action(code: i32) -> Option<Action> {
    let verb = code / 10;
    let object = usize::try_from(code % 10).ok()?;
    match (verb, object) {
        (0, 0) => Some(Action::Wait),
        (0, 1) => Some(Action::Heal),
        (1, _) => DIRECTIONS.get(object).copied().map(Action::Move),
        (2, _) => DIRECTIONS.get(object).copied().map(Action::MarkAndMove),
        (3, _) => RESOURCES.get(object).copied().map(Action::Take),
        (4, _) => RESOURCES.get(object).copied().map(Action::Drop),
        (5, 0) => Some(Action::Hatch(Caste::Worker)),
        (5, 1) => Some(Action::Hatch(Caste::Commander)),
        _ => None,
    }
}

/// An order that this version doesn't know gets the code 0, which is `gather`.
fn code<T: PartialEq, const N: usize>(all: [T; N], item: T) -> i32 {
    all.iter().position(|other| *other == item).unwrap_or(0) as i32
}

fn capped(number: impl Into<u64>) -> i32 {
    number.into().min(i32::MAX as u64) as i32
}
