//! The built-in brains, and the roster from which `--brain` picks.

mod arena;
mod classic;
mod dials;
mod grower;
mod marshal;
mod raider;
mod random;
mod roster;
mod skills;
mod spec;
#[cfg(test)]
mod tests;

pub use dials::Dial;
pub use roster::Roster;
pub use spec::BrainSpec;
