//! The ground that a match starts from: rock, resources and anthills.

mod even;
mod field;
mod file;
mod generate;
mod ground;
mod lines;
mod nests;
mod resource;
mod rock;
mod sketch;
mod sowing;
#[cfg(test)]
mod tests;
mod walk;
mod warnings;

pub use file::{GivenMap, SHIPPED_MAPS, read_map_text};
pub use ground::{Map, mound_owner};
pub use lines::{Line, Place, digits, for_each_line};
pub use resource::{Resource, Stock};
pub use sketch::{Sketch, Stroke};
