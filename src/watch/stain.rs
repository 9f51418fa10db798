//! How what lies on a cell colours it, in the window, the terminal and pictures alike.

use crate::basics::palette::{self, Rgb};
use crate::map::Stock;

/// The colour of the kind that a cell has more of, and how strongly it shows, up to 1.
#[inline]
pub fn of_stock([food, points]: Stock, cell_max: u32) -> Option<(Rgb, f32)> {
    let units = food + points;
    if units == 0 {
        return None;
    }
    let tint = if food > points { palette::FOOD } else { palette::POINTS };
    // Even a single unit shows a little.
    let strength = 0.15 + 0.85 * palette::fullness(units, cell_max);
    Some((tint, strength))
}

/// How bright a colony's mark is, from 0 towards 1. Counts run from 1 to thousands, so it goes by their logarithm.
#[inline]
pub fn of_pheromone(ticks_left: u32, decay_ticks: u32) -> Option<f32> {
    if ticks_left == 0 {
        return None;
    }
    let count = ticks_left as f32 / decay_ticks as f32;
    let doublings = (1.2 + count).log2();
    Some(doublings / (doublings + 2.5))
}
