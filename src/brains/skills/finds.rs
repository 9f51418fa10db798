//! Where a worker last saw food and points.

use super::navigator::HOME;
use crate::basics::chance::Chance;
use crate::basics::grid::Cell;
use crate::battle::{Order, Senses};
use crate::map::Resource;

/// What a brain's workers keep in mind from one outing to the next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FindMemory {
    Nothing,
    /// Where she filled up.
    Harvests,
    /// Also what she only walked over, so that she knows where to go when the order changes.
    Sightings,
}

/// Indexed by [`Resource`].
#[derive(Default)]
pub struct Finds([Option<Cell>; 2]);

impl Finds {
    #[inline]
    pub fn keep(&mut self, resource: Resource, place: Cell) {
        self.0[resource as usize] = Some(place);
    }

    /// Keeps what lies underfoot, unless she knows of the same nearer to home.
    #[inline]
    pub fn notice(&mut self, place: Cell, senses: &Senses) {
        for resource in Resource::ALL.into_iter().filter(|&resource| senses.here().units(resource) > 0) {
            if self.0[resource as usize].is_none_or(|known| place.steps_to(HOME) < known.steps_to(HOME)) {
                self.keep(resource, place);
            }
        }
    }

    /// A find that suits the order. It is forgotten, and so is tried again only if it still yields.
    pub fn pick(&mut self, order: Order, chance: &mut Chance) -> Option<(Resource, Cell)> {
        let mut kinds = Resource::ALL;
        chance.shuffle(&mut kinds);
        let mut wanted = kinds.into_iter().filter(|&kind| wants(order, kind));
        wanted.find_map(|kind| Some((kind, self.0[kind as usize].take()?)))
    }
}

#[inline]
pub fn wants(order: Order, resource: Resource) -> bool {
    !matches!((order, resource), (Order::Food, Resource::Points) | (Order::Points, Resource::Food))
}
