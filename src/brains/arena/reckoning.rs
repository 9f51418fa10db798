//! The rules of thumb that a queen uses for heaps and for battles alike.

use super::habits::HEAP_CELLS;
use crate::basics::grid::Cell;
use crate::battle::Loss;
use crate::brains::common::HOME;

/// What is left after a tick of a count that halves in about five seconds.
pub const FADING: f32 = 0.993;
/// How far to either side of the straight line to a heap its road reaches.
const ROAD_CELLS: u32 = 12;

/// The ticks of a worker's round to a heap that is so many steps away.
pub fn trip_ticks(steps: u32) -> u32 {
    2 * steps + 20
}

/// How many of `losses` were at the heap, or on the road from home to it.
pub fn deaths_on_the_way(losses: &[Loss], heap: Cell) -> f32 {
    let is_on_the_way = |place: Cell| place.within(HEAP_CELLS, heap) || is_on_road(place, heap);
    losses.iter().filter(|loss| is_on_the_way(HOME.shifted(loss.place))).count() as f32
}

fn is_on_road(place: Cell, end: Cell) -> bool {
    let (x, y) = place.xy();
    let (east, south) = end.xy();
    let length_squared = end.distance_squared(HOME);
    // These dot and cross products are the distances along and across the road, each times the road's length.
    let along = x * east + y * south;
    let across = x * south - y * east;
    (0..=length_squared as i32).contains(&along) && across.unsigned_abs() <= ROAD_CELLS * length_squared.isqrt()
}
