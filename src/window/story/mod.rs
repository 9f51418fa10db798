//! The story of a match, in plain Rust with no plugin: a [`Run`] of it, advice to its queen, and a look back.

pub mod explanation;
pub mod reign;
mod review;
mod run;
#[cfg(test)]
mod tests;

pub use run::{Change, Run, Summary, TimedChange};
