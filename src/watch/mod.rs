//! What every view of a match needs: its speed, its story, and a picture of it.

mod battles;
mod chronicle;
mod event;
pub mod figures;
mod ground;
mod heaps;
mod heatmaps;
mod history;
mod moments;
mod overview;
mod places;
mod playback;
mod recent;
pub mod reign;
mod review;
mod roads;
mod run;
mod setting_changes;
mod speed;
pub mod stain;
#[cfg(test)]
mod tests;
mod traces;

pub use battles::Battle;
pub use event::{Event, EventKind};
pub use ground::ground_name;
pub use heaps::Heap;
pub use heatmaps::Heatmaps;
pub use history::History;
pub use overview::Overview;
pub use playback::Playback;
pub use recent::{Incident, IncidentKind, Recent, commanders_in_touch};
pub use roads::{Road, Stage};
pub use run::{Change, Run, Summary};
pub use speed::{FRAME_BUDGET, LONGEST_FRAME, Speed};
