//! The built-in brains, and the roster from which `--brain` picks.
//!
//! `arena` holds `harvester`, `warlord` and `warden`. `rivals` holds the brains of the standard game, which use no
//! flags. `common` holds the skills that both have.

mod arena;
mod common;
mod dials;
mod random;
mod rivals;
mod roster;
mod spec;
#[cfg(test)]
mod tests;

pub use dials::Dial;
#[cfg(feature = "window")]
pub use dials::label_in_words;
pub use roster::Roster;
pub use spec::BrainSpec;
