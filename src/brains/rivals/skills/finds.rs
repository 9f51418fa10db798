//! Where a worker last saw food and points.

use crate::basics::chance::Chance;
use crate::basics::grid::Cell;
use crate::battle::{Order, Senses};
use crate::brains::common::{HOME, wants};
use crate::map::Resource;

/// What a brain's workers keep in mind from one outing to the next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FindMemory {
    Nothing,
    /// She remembers where she filled up.
    Harvests,
    /// She also remembers what she only walked over, so that she knows where to go when the order changes.
    Sightings,
}

/// One place for each [`Resource`].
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
        for resource in Resource::ALL {
            let is_nearer_than = |known: Cell| place.steps_to(HOME) < known.steps_to(HOME);
            if senses.here().units(resource) > 0 && self.0[resource as usize].is_none_or(is_nearer_than) {
                self.keep(resource, place);
            }
        }
    }

    /// Takes out a find that suits the order. She forgets it, and so tries it again only if it still yields.
    pub fn take(&mut self, order: Order, chance: &mut Chance) -> Option<(Resource, Cell)> {
        let mut resources = Resource::ALL;
        chance.shuffle(&mut resources);
        for resource in resources {
            if wants(order, resource)
                && let Some(place) = self.0[resource as usize].take()
            {
                return Some((resource, place));
            }
        }
        None
    }
}
