//! The components and resources of a match.

pub mod ant;
pub mod board;
pub mod clock;
pub mod colony;
pub mod flags;
pub mod log;
pub mod notes;
pub mod pheromone;
pub mod player_queen;
pub mod trail;
