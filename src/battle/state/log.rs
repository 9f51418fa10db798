//! What happened on the last tick, for those who watch or record a match.

use bevy_ecs::prelude::*;

use super::action::Action;
use super::ant::AntId;
use super::caste::Caste;
use crate::basics::grid::Cell;

#[derive(Resource, Clone, Default)]
pub struct TickLog {
    pub duels: Vec<Duel>,
    pub marks: Vec<Mark>,
    /// The cells whose resources changed, some more than once.
    pub restocked: Vec<Cell>,
    pub hatched: Vec<Hatchling>,
    pub faults: Vec<Fault>,
}

impl TickLog {
    pub(in crate::battle) fn clear(&mut self) {
        self.duels.clear();
        self.marks.clear();
        self.restocked.clear();
        self.hatched.clear();
        self.faults.clear();
    }
}

/// A mark of pheromone that was laid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mark {
    pub colony: u8,
    pub cell: Cell,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hatchling {
    pub ant: AntId,
    pub caste: Caste,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Duel {
    pub cell: Cell,
    pub winner: AntId,
    pub loser: AntId,
    pub loser_caste: Caste,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault {
    pub ant: AntId,
    pub action: Action,
    pub breach: Breach,
}

/// Why the rules forbid an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Breach {
    #[error("a queen never leaves the anthill")]
    QueenMoved,
    #[error("rock, the edge or a rival's mound is in the way")]
    Blocked,
    #[error("only a loaded worker can mark")]
    MarkedUnloaded,
    #[error("only a worker carries")]
    NotAWorker,
    #[error("her load is full")]
    Full,
    #[error("the cell has none of that")]
    NothingToTake,
    #[error("she carries none of that")]
    NothingToDrop,
    #[error("it is not in its anthill")]
    NotAtHome,
    #[error("it is not wounded")]
    NotWounded,
    #[error("only the queen hatches, gives orders and moves flags")]
    NotAQueen,
    #[error("a colony has only one queen")]
    SecondQueen,
    #[error("the store has too little food")]
    TooLittleFood,
}
