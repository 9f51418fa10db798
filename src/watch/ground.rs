//! What the ground of a cell is called, in the window and the terminal alike.

use crate::basics::grid::Cell;
use crate::basics::palette::COLONY_NAMES;
use crate::battle::Board;

pub fn ground_name(board: &Board, cell: Cell) -> String {
    if let Some(colony) = board.mound(cell) {
        format!("{}'s mound", COLONY_NAMES[colony])
    } else if board.is_rock(cell) {
        "rock".to_owned()
    } else {
        "open".to_owned()
    }
}
