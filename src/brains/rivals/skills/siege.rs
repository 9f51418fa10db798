//! Where workers and commanders alike expect a siege.

use crate::basics::grid::Cell;
use crate::brains::common::HOME;

const SIEGE_CELLS: u32 = 30;

/// Whether `place` is so near to home that an enemy there is taken for part of a siege.
#[inline]
pub fn is_siege_ground(place: Cell) -> bool {
    place.within(SIEGE_CELLS, HOME)
}
