//! The treasure hunt: adventurers walk their lists of moves over a map, and pick up what they find.

mod reading;
mod rules;
#[cfg(test)]
mod tests;
mod writing;

pub use rules::Hunt;
#[cfg(feature = "window")]
pub use rules::{Adventurer, Deed, Ground, Move};
