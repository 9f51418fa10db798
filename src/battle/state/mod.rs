//! The components and resources of a match.

pub mod action;
pub mod ant;
pub mod board;
pub mod caste;
pub mod clock;
pub mod colony;
pub mod decision;
pub mod flags;
pub mod log;
pub mod news;
pub mod notes;
pub mod order;
pub mod pheromone;
pub mod player_queen;
pub mod trail;
