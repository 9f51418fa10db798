//! Raises ridges and boulders, and keeps the anthills connected.

use super::field::{self, Heights, NEVER, Noise};
use super::ground::Map;
use super::walk;
use crate::basics::chance::Chance;
use crate::basics::grid::{Cell, Grid, Size};
use crate::settings::Settings;

/// How far beyond a mound rock grows rarer.
const CLEARING_CELLS: u32 = 22;

/// The ways between the anthills are dug in the order of `turns`.
pub fn raise(map: &mut Map, settings: &Settings, turns: &[usize], chance: &mut Chance) {
    let ridges = Noise::new(map.size(), 105.0, 2, chance);
    let gaps = Noise::new(map.size(), 34.0, 1, chance);
    let boulders = Noise::new(map.size(), 17.0, 1, chance);
    let mut heights = landscape(map.size(), &ridges, &gaps, &boulders);
    clear_round_anthills(&mut heights, &map.nests, settings);
    let count = field::share_of(map.size(), settings.rock_share);
    lay(map, &heights, count);
    let nests: Vec<Cell> = turns.iter().map(|&colony| map.nests[colony]).collect();
    connect(map, &nests, &mut heights, count);
}

/// Opens a way between all `places`. The rock that this takes is laid elsewhere, so that `count` cells remain.
pub fn connect(map: &mut Map, places: &[Cell], heights: &mut Heights, count: usize) {
    let routes = walk::routes_between(map, places);
    if routes.iter().any(|&cell| map.rock[cell]) {
        for cell in routes {
            heights[cell] = NEVER;
        }
        lay(map, heights, count);
    }
}

pub fn clear_round_anthills(heights: &mut Heights, nests: &[Cell], settings: &Settings) {
    let size = heights.size();
    // The open ground is wider than the mound, so that rivals can walk round it.
    let open = settings.mound_radius + 2;
    let reach = open + CLEARING_CELLS.min(size.shorter_side() / 8);
    for &nest in nests {
        for cell in size.disc(nest, reach) {
            if nest.within(open, cell) {
                heights[cell] = NEVER;
            } else if heights[cell] != NEVER {
                // The share of its height that a cell keeps rises from a half at the anthill to all at `reach`.
                let share = u64::from(nest.distance_squared(cell) + reach * reach);
                let kept = u64::from(heights[cell]) * share / u64::from(2 * reach * reach);
                heights[cell] = (kept as u16).max(NEVER + 1);
            }
        }
    }
}

/// Makes the `count` highest cells rock, and all others open.
pub fn lay(map: &mut Map, heights: &Heights, count: usize) {
    map.rock = Grid::framed(map.size(), false, true);
    for cell in field::highest(heights, count) {
        map.rock[cell] = true;
    }
}

/// Ridges follow the zero line of one noise, broken by a second; boulders are the peaks of a third.
pub fn landscape(size: Size, ridges: &Noise, gaps: &Noise, boulders: &Noise) -> Heights {
    let mut heights = Grid::filled(size, NEVER);
    for y in 0..size.height as i32 {
        let ridges = ridges.row(y);
        let gaps = gaps.row(y);
        let boulders = boulders.row(y);
        for (x, height) in heights.row_mut(y).iter_mut().enumerate() {
            let ridge = 0.5 - ridges[x].abs() * 5.0 + gaps[x].min(0.12) * 1.5 + boulders[x] * 0.25;
            let boulder = boulders[x] * 1.1 - gaps[x] * 0.2 - 0.16;
            *height = field::height(ridge.max(boulder));
        }
    }
    heights
}
