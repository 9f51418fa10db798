//! The news from which a queen picks the places for her flags.

use super::caste::Caste;
use crate::basics::grid::Cell;
use crate::map::Resource;

/// One of the queen's dead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Loss {
    /// Where it died, in cells east and south of the anthill.
    pub place: (i32, i32),
    /// What it was.
    pub caste: Caste,
}

/// News of a heap: a load that a worker has finished dropping, or what a commander in earshot stands on or beside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Delivery {
    /// Where the load's last unit was taken, or where the commander saw it, in cells east and south of the anthill.
    pub place: (i32, i32),
    /// What it was. A mixed load counts as two.
    pub resource: Resource,
}

/// What a queen learns of the last tick. Each list is in the order of the ants' ids.
#[derive(Clone, Debug, Default)]
pub struct News {
    pub losses: Vec<Loss>,
    /// Loads or sightings, as `orders.reports` says.
    pub deliveries: Vec<Delivery>,
    /// Where each worker last took each [`Resource`], indexed by her serial.
    pub(in crate::battle) sources: Vec<[Cell; 2]>,
}
