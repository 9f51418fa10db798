//! What every view of a match needs: its speed, its story, and a picture of it.

mod heatmaps;
mod history;
mod overview;
mod playback;
mod speed;
pub mod stain;

pub use heatmaps::Heatmaps;
pub use history::{History, Sample};
pub use overview::Overview;
pub use playback::Playback;
pub use speed::{FRAME_BUDGET, LONGEST_FRAME, Speed};

use crate::battle::Board;
use crate::grid::Cell;
use crate::palette::COLONY_NAMES;

pub fn ground_name(board: &Board, cell: Cell) -> String {
    match board.mound(cell) {
        Some(colony) => format!("{}'s mound", COLONY_NAMES[colony]),
        None => if board.is_rock(cell) { "rock" } else { "open" }.to_owned(),
    }
}
