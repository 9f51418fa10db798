//! Small pieces that every other module uses. None of them knows the rules or touches the system.

pub mod chance;
pub mod error;
pub mod escape;
pub mod format;
pub mod grid;
pub mod limits;
pub mod palette;
pub mod png;
pub mod statistics;
pub mod sync;
pub mod text;
