//! What every view of a match needs: its pace, its story, and a picture of it.

mod chronicle;
mod footprints;
mod overview;
mod pace;
mod playback;

pub use chronicle::{Chronicle, Sample};
pub use footprints::Footprints;
pub use overview::Overview;
pub use pace::Pace;
pub use playback::Playback;

use crate::battle::Board;
use crate::grid::Cell;
use crate::palette::COLONY_NAMES;

pub fn ground_name(board: &Board, cell: Cell) -> String {
    match board.mound(cell) {
        Some(colony) => format!("{}'s mound", COLONY_NAMES[colony]),
        None => if board.is_rock(cell) { "rock" } else { "open" }.to_owned(),
    }
}
