//! Short matches with a goal, in which the player is the first colony's queen. The rules know nothing of them.

mod best;
mod file;
mod goal;
mod left_out;
mod map_table;
mod measure;
#[cfg(any(feature = "window", test))]
mod rivals;
mod shipped;
mod solution;
#[cfg(test)]
mod tests;

pub use best::{Bests, Kept};
pub use goal::{Best, Challenge};
#[cfg(feature = "window")]
pub use measure::{Measure, SEAT, Tally};
#[cfg(feature = "window")]
pub use rivals::Rivals;
