//! A place in a replay, with all that it takes to play on from there.

use super::budget::ReplayBudget;
use super::moves::Moves;
use crate::battle::Snapshot;

/// The recorder can make one as well as a cursor, so a live match can be rewound without being read from its start.
pub struct Bookmark {
    pub(super) game: Snapshot,
    pub(super) moves: Moves,
    pub(super) place: Place,
}

/// A place in the file, between two entries.
#[derive(Clone, Copy)]
pub(super) struct Place {
    /// The block that the next entry is in.
    pub block: usize,
    /// The bytes of that block that come before the entry.
    pub offset: usize,
    /// The work that all earlier entries have asked for.
    pub budget: ReplayBudget,
}

impl Bookmark {
    pub fn tick(&self) -> u32 {
        self.game.tick()
    }

    pub fn ant_steps(&self) -> u64 {
        self.game.ant_steps()
    }

    /// Roughly the memory that it takes.
    pub fn bytes(&self) -> usize {
        self.game.bytes() + self.moves.bytes()
    }
}
