//! What ants may compete for, put off until all have acted.

use bevy_ecs::prelude::*;

use crate::basics::grid::{Cell, Direction};
use crate::basics::limits::MAX_COLONIES;
use crate::battle::state::ant::AntId;
use crate::battle::state::caste::Caste;
use crate::battle::state::order::Order;
use crate::map::Resource;

/// What is left to do once every ant has acted.
#[derive(Resource, Default)]
pub struct Pending {
    pub crossings: Vec<Crossing>,
    pub claims: Vec<Claim>,
    /// The units of each resource that have been dropped in each anthill.
    pub delivered: [[u32; 2]; MAX_COLONIES],
    pub queens: Vec<QueenAction>,
    /// The claims that got a unit. They are kept only if queens are told of loads.
    pub served: Vec<Claim>,
    /// The workers who dropped their last unit of a resource. They too are kept only for the queens' news.
    pub unloaded: Vec<(AntId, Resource)>,
}

impl Pending {
    /// Takes over what one batch of ants has put off. None of its claims is served yet.
    pub fn add(&mut self, batch: Self) {
        self.crossings.extend(batch.crossings);
        self.claims.extend(batch.claims);
        self.queens.extend(batch.queens);
        self.unloaded.extend(batch.unloaded);
        for (total, units) in self.delivered.as_flattened_mut().iter_mut().zip(batch.delivered.as_flattened()) {
            *total += units;
        }
    }
}

/// What a queen does on this tick.
pub struct QueenAction {
    pub entity: Entity,
    /// Without a new order she repeats the old one.
    pub order: Option<Order>,
    pub hatching: Option<Caste>,
}

/// A move onto a cell where enemies stand, who may be coming the other way.
pub struct Crossing {
    pub entity: Entity,
    pub colony: u8,
    pub from: Cell,
    pub direction: Direction,
    pub marks: bool,
    pub home: Cell,
}

impl Crossing {
    /// A number for the border between the two cells, which is the same for both ways across.
    pub fn border(&self) -> u64 {
        let to = self.from.step(self.direction);
        self.from.min(to).key() << 32 | self.from.max(to).key()
    }

    /// Tells the two ways across a border apart.
    pub fn goes_east_or_south(&self) -> bool {
        self.from < self.from.step(self.direction)
    }
}

/// A worker's wish for one unit.
#[derive(Clone, Copy)]
pub struct Claim {
    pub entity: Entity,
    pub ant: AntId,
    pub cell: Cell,
    pub resource: Resource,
}

impl Claim {
    /// A number that all claims to the same resource on the same cell share.
    pub fn heap(&self) -> u64 {
        self.cell.key() << 1 | self.resource as u64
    }
}
