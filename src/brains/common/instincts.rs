//! The small choices that every brain's workers make alike.

use crate::basics::chance::Chance;
use crate::basics::grid::Direction;
use crate::battle::{Action, Order, Senses};
use crate::map::Resource;

/// Whether workers take `resource` under `order`.
#[inline]
pub fn wants(order: Order, resource: Resource) -> bool {
    !matches!((order, resource), (Order::Food, Resource::Points) | (Order::Points, Resource::Food))
}

/// Drops her points, or else her food. Gives `None` if she carries nothing.
#[inline]
pub fn next_unloading(senses: &Senses) -> Option<Action> {
    Resource::ALL.into_iter().rev().find(|&resource| senses.carried(resource) > 0).map(Action::Drop)
}

/// The way to an enemy on an open cell beside her.
#[inline]
pub fn way_to_attack(senses: &Senses) -> Option<Direction> {
    Direction::ALL.into_iter().find(|&way| {
        let patch = senses.beside(way);
        patch.enemies() > 0 && !patch.is_blocked()
    })
}

/// An open way with no enemy, to take in place of `way`: to either side if there is one, and else back.
pub fn sidestep(way: Direction, senses: &Senses, chance: &mut Chance) -> Option<Direction> {
    let quarter_turns = if chance.percent(50) { [1, 3, 2] } else { [3, 1, 2] };
    quarter_turns.into_iter().map(|quarters| way.turned(quarters)).find(|&aside| {
        let patch = senses.beside(aside);
        !patch.is_blocked() && patch.enemies() == 0
    })
}

/// All four directions, clockwise from a random one, so that a search favours none.
#[inline]
pub fn ways_from_random_start(chance: &mut Chance) -> impl Iterator<Item = Direction> + use<> {
    let first = Direction::from_bits(chance.bits());
    (0..4).map(move |quarters| first.turned(quarters))
}
