//! The same maps under several values of one setting or dial, and what that changes.

mod hearing;
mod knob;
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
