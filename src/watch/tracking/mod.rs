//! What is noted of a match as it goes by, and the [`Playback`] that goes back and forth in one.

mod battles;
mod chronicle;
mod event;
mod explored;
mod heaps;
mod heatmaps;
mod history;
mod moments;
mod places;
mod playback;
mod recent;
mod roads;
mod rule_changes;
mod takings;
#[cfg(test)]
mod tests;
mod traces;
mod vitals;

pub use battles::Battle;
pub use chronicle::Chronicle;
pub use event::{Event, EventKind};
pub use explored::Explored;
pub use heaps::Heap;
pub use heatmaps::Heatmaps;
pub use history::{Harvest, History, KeptFault};
pub use places::NamedHeap;
pub use playback::Playback;
pub use recent::{Incident, IncidentKind, Recent, commanders_in_touch};
pub use roads::{Road, Stage};
pub use rule_changes::RuleChange;
pub use traces::Traces;
pub use vitals::Vitals;
