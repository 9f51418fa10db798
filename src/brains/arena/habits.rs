//! What every worker does alike: telling a heap, picking up, her chores at home, raiding and keeping out of harm's way.

use super::walker::Walker;
use crate::basics::chance::Chance;
use crate::basics::grid::Direction;
use crate::battle::{Action, Flag, Order, Patch, Senses};
use crate::brains::dials::Dials;
use crate::map::Resource;

/// Places this near to each other are taken for one heap.
pub const HEAP_CELLS: u32 = 28;
/// Less than this under her and beside her is what somebody dropped, and no heap.
const HEAP_UNITS: u32 = 12;
/// Farther out than this, a wound is not worth the walk home.
const HEALING_STEPS: u32 = 20;

/// The units of `kind` under an ant and beside it.
#[inline]
pub fn units_around(senses: &Senses, kind: Resource) -> u32 {
    senses.here().units(kind) + Direction::ALL.map(|way| senses.beside(way).units(kind)).iter().sum::<u32>()
}

#[inline]
pub fn is_heap(senses: &Senses, kind: Resource) -> bool {
    let stocked = Direction::ALL.into_iter().filter(|&way| senses.beside(way).units(kind) > 0);
    units_around(senses, kind) >= HEAP_UNITS || stocked.count() > 2
}

/// Takes `kind` from this cell, or steps to where some lies. `None` if all of it lies on a rival's mound.
pub fn pick_up(kind: Resource, walker: &mut Walker, senses: &Senses, chance: &mut Chance) -> Option<Action> {
    if senses.here().units(kind) > 0 {
        return Some(Action::Take(kind));
    }
    let first = Direction::from_bits(chance.bits());
    let is_stocked = |patch: Patch| patch.units(kind) > 0 && !patch.is_blocked();
    let way = (0..4).map(|quarters| first.turned(quarters)).find(|&way| is_stocked(senses.beside(way)))?;
    Some(walker.step(way))
}

#[inline]
pub fn should_heal(dials: &Dials, walker: &Walker, senses: &Senses) -> bool {
    senses.wounded() && dials.heal != 0 && walker.walked() < HEALING_STEPS
}

/// What is to be done at home before going out again.
pub fn chore(dials: &Dials, walker: &Walker, senses: &Senses) -> Option<Action> {
    let unload = Resource::ALL.into_iter().rev().find(|&resource| senses.carried(resource) > 0).map(Action::Drop);
    let heal = (senses.wounded() && dials.heal != 0).then_some(Action::Heal);
    unload.or(heal).or((walker.order() == Order::Home).then_some(Action::Wait))
}

pub fn raid(walker: &mut Walker, senses: &Senses, chance: &mut Chance) -> Action {
    let is_open_to_attack = |patch: Patch| patch.enemies() > 0 && !patch.is_blocked();
    if let Some(way) = Direction::ALL.into_iter().find(|&way| is_open_to_attack(senses.beside(way))) {
        return walker.step(way);
    }
    let war = walker.flag(Flag::War).filter(|war| !war.within(HEAP_CELLS / 2, walker.place()));
    war.and_then(|war| walker.approach(war, senses, chance)).unwrap_or_else(|| walker.wander(3, senses, chance))
}

/// Now and then she takes her chance, or an enemy that stands in her way would hold her for good.
#[inline]
pub fn way_into_danger(action: Action, senses: &Senses, chance: &mut Chance) -> Option<Direction> {
    let (Action::Move(way) | Action::MarkAndMove(way)) = action else { return None };
    (senses.beside(way).enemies() > 0 && chance.percent(90)).then_some(way)
}

pub fn sidestep(way: Direction, senses: &Senses, chance: &mut Chance) -> Option<Direction> {
    let side = if chance.percent(50) { 1 } else { 3 };
    let is_clear = |way: &Direction| !senses.beside(*way).is_blocked() && senses.beside(*way).enemies() == 0;
    [side, 4 - side, 2].map(|quarters| way.turned(quarters)).into_iter().find(is_clear)
}
