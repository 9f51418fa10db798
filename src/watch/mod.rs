//! What every view of a match needs: its pace, its story, and a picture of it.

mod chronicle;
mod footprints;
mod overview;
mod pace;

pub use chronicle::{Chronicle, Event, Sample};
pub use footprints::Footprints;
pub use overview::Overview;
pub use pace::Pace;
