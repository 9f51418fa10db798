//! What the built-in brains are made of. All of it runs on one ant's senses and memory.

mod court;
mod forager;
mod legs;
mod sentry;

pub use court::Court;
pub use forager::{Forager, Habits};
pub use legs::{Bearing, HOME, Legs};
pub use sentry::Sentry;

/// The memory of an ant of any caste.
#[derive(Default)]
pub struct Memory {
    pub legs: Legs,
    pub forager: Forager,
    pub sentry: Sentry,
    pub court: Court,
}

impl Memory {
    /// Only the part for the ant's own caste ever has something to say.
    pub fn note(&self) -> Option<String> {
        self.forager.doing().or(self.sentry.doing()).or(self.court.doing()).map(String::from)
    }
}
