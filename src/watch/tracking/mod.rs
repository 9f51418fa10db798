//! What is noted of a match as it goes by, and the [`Playback`] that goes back and forth in one.

mod battles;
mod chronicle;
mod event;
mod heaps;
mod heatmaps;
mod history;
mod moments;
mod places;
mod playback;
mod recent;
mod roads;
mod setting_changes;
#[cfg(test)]
mod tests;
mod traces;

pub use battles::Battle;
pub use chronicle::Chronicle;
pub use event::{Event, EventKind};
pub use heaps::Heap;
pub use heatmaps::Heatmaps;
pub use history::{History, ahead_since};
pub use playback::Playback;
pub use recent::{Incident, IncidentKind, Recent, commanders_in_touch};
pub use roads::{Road, Stage};
pub use setting_changes::DRAG_TICKS;
pub use traces::Traces;
