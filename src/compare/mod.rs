//! The same maps under several values of one setting or dial, and what that changes.

#[cfg(feature = "window")]
mod answer;
mod hearing;
mod knob;
mod match_list;
mod measure;
mod playing;
mod question;
mod report;
mod table;
#[cfg(test)]
mod tests;
mod value_list;
mod verdict;

#[cfg(feature = "window")]
pub use knob::Knob;
pub use match_list::MatchList;
#[cfg(feature = "window")]
pub use measure::Measure;
#[cfg(feature = "window")]
pub use playing::TrialMatch;
pub use question::Question;
#[cfg(feature = "window")]
pub use question::{Played, Trial};
#[cfg(feature = "window")]
pub use report::Estimate;
pub use report::Report;
