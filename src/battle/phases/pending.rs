//! What ants may compete for, put off until all have acted.

use bevy_ecs::prelude::*;

use crate::basics::grid::{Cell, Direction};
use crate::basics::limits::MAX_COLONIES;
use crate::battle::state::ant::{AntId, Caste, Order};
use crate::map::Resource;

/// What is left to do once every ant has acted.
#[derive(Resource, Default)]
pub struct Pending {
    pub crossings: Vec<Crossing>,
    pub claims: Vec<Claim>,
    pub delivered: [[u32; 2]; MAX_COLONIES],
    pub queens: Vec<(Entity, Option<Order>, Option<Caste>)>,
    /// Where queens are told of loads: the claims that got a unit, and who dropped her last of a kind.
    pub served: Vec<Claim>,
    pub unloaded: Vec<(AntId, Resource)>,
}

/// A move onto a cell where enemies stand, who may be coming the other way.
pub struct Crossing {
    pub entity: Entity,
    pub colony: u8,
    pub from: Cell,
    pub direction: Direction,
    pub marking: bool,
    pub home: Cell,
}

impl Crossing {
    /// The same for both ways across.
    pub fn border(&self) -> u64 {
        let to = self.from.step(self.direction);
        self.from.min(to).key() << 32 | self.from.max(to).key()
    }

    pub fn way(&self) -> usize {
        usize::from(self.from < self.from.step(self.direction))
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
    pub fn heap(&self) -> u64 {
        self.cell.key() << 1 | self.resource as u64
    }
}
