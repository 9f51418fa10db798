//! The skills that the arena's brains and the rivals share. Each runs on one ant's senses and memory.

mod bearing;
mod instincts;
mod navigator;

pub use bearing::{Bearing, HOME};
pub use instincts::{next_unloading, sidestep, wants, way_to_attack, ways_from_random_start};
pub use navigator::Navigator;
