//! The same maps under several values of one setting or dial, and what that changes.

mod hearing;
mod knob;
mod measure;
mod playing;
mod question;
mod ready;
mod report;
mod table;
#[cfg(test)]
mod tests;
mod value_list;
mod verdict;

pub use knob::Knob;
pub use measure::Measure;
pub use playing::TrialMatch;
pub use question::{Played, Question, Trial};
pub use ready::ready_questions;
pub use report::{Estimate, Report};
