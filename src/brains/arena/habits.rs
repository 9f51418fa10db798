//! What both kinds of worker do alike: telling a heap, picking up, chores at home, raiding and avoiding enemies.

use super::walker::{Drift, Walker};
use crate::basics::chance::Chance;
use crate::basics::grid::{Cell, Direction};
use crate::battle::{Action, Flag, Order, Senses};
use crate::brains::common::{Bearing, HOME, next_unloading, sidestep, way_to_attack, ways_from_random_start};
use crate::brains::dials::Dials;
use crate::map::Resource;

/// Places this near to each other are taken for one heap.
pub const HEAP_CELLS: u32 = 28;
/// Less than this under her and beside her is what somebody dropped, and no heap.
const HEAP_UNITS: u32 = 12;
/// Farther out than this, a wound is not worth the walk home.
const HEALING_STEPS: u32 = 20;
/// The chance in percent that she shies from an enemy. If she always did, one that stands in her way would hold her
/// for good.
const CAUTION: u32 = 90;

/// The units of `resource` under an ant and beside it.
#[inline]
pub fn units_around(senses: &Senses, resource: Resource) -> u32 {
    let beside: u32 = Direction::ALL.map(|way| senses.beside(way).units(resource)).iter().sum();
    senses.here().units(resource) + beside
}

#[inline]
pub fn is_heap(senses: &Senses, resource: Resource) -> bool {
    let stocked_sides = Direction::ALL.into_iter().filter(|&way| senses.beside(way).units(resource) > 0);
    units_around(senses, resource) >= HEAP_UNITS || stocked_sides.count() > 2
}

/// Takes `resource` from this cell, or steps to where some lies. Gives `None` if all of it lies on a rival's mound.
pub fn pick_up(resource: Resource, walker: &mut Walker, senses: &Senses, chance: &mut Chance) -> Option<Action> {
    if senses.here().units(resource) > 0 {
        return Some(Action::Take(resource));
    }
    let way = ways_from_random_start(chance).find(|&way| {
        let patch = senses.beside(way);
        patch.units(resource) > 0 && !patch.is_blocked()
    })?;
    Some(walker.step(way))
}

/// Turns her back every few `ticks` while she has strayed from the heap that she is looking round.
#[inline]
pub fn keep_near(heap: Cell, ticks: u16, walker: &mut Walker, chance: &mut Chance) {
    if !walker.place().within(HEAP_CELLS, heap) && ticks.is_multiple_of(8) {
        let towards_heap = Bearing::of(HOME.shifted(walker.place().offset_to(heap)));
        walker.head(towards_heap.veered(5, chance));
    }
}

#[inline]
pub fn should_heal(dials: &Dials, walker: &Walker, senses: &Senses) -> bool {
    senses.wounded() && dials.heal != 0 && walker.walked() < HEALING_STEPS
}

/// What is to be done at home before going out again.
pub fn chore(dials: &Dials, walker: &Walker, senses: &Senses) -> Option<Action> {
    if let Some(unloading) = next_unloading(senses) {
        Some(unloading)
    } else if senses.wounded() && dials.heal != 0 {
        Some(Action::Heal)
    } else if walker.order() == Order::Home {
        Some(Action::Wait)
    } else {
        None
    }
}

/// Attacks an enemy beside her, or else makes for the war flag and roams there.
pub fn raid(walker: &mut Walker, senses: &Senses, chance: &mut Chance) -> Action {
    if let Some(way) = way_to_attack(senses) {
        return walker.step(way);
    }
    if let Some(war) = walker.flag(Flag::War)
        && !war.within(HEAP_CELLS / 2, walker.place())
        && let Some(action) = walker.approach(war, senses, chance)
    {
        return action;
    }
    walker.wander(Drift::SEARCHING, senses, chance)
}

/// The next step over her own route. She won't leave it, so she waits for an enemy on it to pass.
#[inline]
pub fn step_home(is_marking: bool, walker: &mut Walker, senses: &Senses, chance: &mut Chance) -> Action {
    let action = walker.retrace(is_marking, senses, chance);
    if way_to_shy_from(action, senses, chance).is_some() { walker.stand() } else { action }
}

/// Gives a step aside if `action` would walk into an enemy, and otherwise `action` itself.
#[inline]
pub fn avoid_enemies(action: Action, walker: &mut Walker, senses: &Senses, chance: &mut Chance) -> Action {
    if let Some(way) = way_to_shy_from(action, senses, chance)
        && let Some(aside) = sidestep(way, senses, chance)
    {
        return walker.step(aside);
    }
    action
}

#[inline]
fn way_to_shy_from(action: Action, senses: &Senses, chance: &mut Chance) -> Option<Direction> {
    let (Action::Move(way) | Action::MarkAndMove(way)) = action else { return None };
    if senses.beside(way).enemies() > 0 && chance.percent(CAUTION) { Some(way) } else { None }
}
