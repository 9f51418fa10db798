//! What every view of a match needs: its speed, its story, and a picture of it.

mod battles;
pub mod figures;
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

pub use battles::Battle;
pub use heaps::Heap;
pub use heatmaps::Heatmaps;
pub use history::{Event, EventKind, History};
pub use overview::Overview;
pub use places::ground_name;
pub use playback::Playback;
pub use recent::{Incident, IncidentKind, Recent, commanders_in_touch};
pub use roads::{Road, Stage};
pub use run::{Change, Run, Summary};
pub use speed::{FRAME_BUDGET, LONGEST_FRAME, Speed};
