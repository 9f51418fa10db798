//! The brains of the standard game, which use no flags. Each is a [`Style`] of using the same skills.

pub mod classic;
pub mod grower;
pub mod marshal;
pub mod raider;
pub mod skills;
mod style;

pub use style::{Style, Styled};
