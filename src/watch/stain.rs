//! How what lies on a cell colours it, in the window, the terminal and pictures alike.

use crate::map::Stock;
use crate::palette::{self, Rgb};

/// The colour of the kind that a cell has more of, and how strongly it shows, up to 1.
#[inline]
pub fn of_stock([food, points]: Stock, cell_max: u32) -> Option<(Rgb, f32)> {
    let tint = if food > points { palette::FOOD } else { palette::POINTS };
    (food + points > 0).then(|| (tint, 0.15 + 0.85 * palette::fullness(food + points, cell_max)))
}

/// The opacity of a colony's colour. A single mark is already plain to see, and more approach a
/// limit well below the full colour, so that ants show on their own trails.
#[inline]
pub fn of_pheromone(ticks_left: u32, decay_ticks: u32) -> Option<f32> {
    (ticks_left > 0).then(|| {
        let count = ticks_left as f32 / decay_ticks as f32;
        0.13 + 0.13 * count.min(1.0) + 0.17 * count / (count + 10.0)
    })
}
