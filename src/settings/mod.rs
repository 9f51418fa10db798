//! The settings of a match: what they are, and how they are read and written.

mod catalog;
mod file;
mod limits;
#[cfg(test)]
mod tests;
mod value;

pub use catalog::{CATALOG, Setting, Settings};
pub use limits::{MAX_COLONIES, TICKS_PER_SECOND};
pub use value::{Kind, Layout, Plan, Reports, Starts, Value};
