//! The settings of a match: what they are, and how they are read and written.

mod catalog;
mod file;
#[cfg(test)]
mod tests;
mod value;

pub use catalog::{CATALOG, Setting, Settings};
pub use value::{Kind, Layout, Plan, Reports, Starts, Value};
