//! Raises ridges and boulders, and keeps the anthills connected.

use super::field::{self, Heights, NEVER, Noise};
use super::{Map, walk};
use crate::basics::chance::Chance;
use crate::basics::grid::{Cell, Grid, Size};
use crate::settings::Settings;

/// How far beyond a mound rock grows rarer.
const CLEARING_CELLS: u32 = 22;

pub fn raise(map: &mut Map, settings: &Settings, turns: &[usize], chance: &mut Chance) {
    let noises = [(105.0, 2), (34.0, 1), (17.0, 1)];
    let noises = noises.map(|(wavelength, octaves)| Noise::new(map.size(), wavelength, octaves, chance));
    let mut heights = landscape(map.size(), noises.each_ref());
    clear_round_anthills(&mut heights, &map.nests, settings);
    let count = field::share_of(map.size(), settings.rock_share);
    lay(map, &heights, count);
    let passes = walk::routes_between(map, &Vec::from_iter(turns.iter().map(|&colony| map.nests[colony])));
    if passes.iter().any(|&cell| map.rock[cell]) {
        for cell in passes {
            heights[cell] = NEVER;
        }
        lay(map, &heights, count);
    }
}

pub fn clear_round_anthills(heights: &mut Heights, nests: &[Cell], settings: &Settings) {
    let size = heights.size();
    for &nest in nests {
        // Wider than the mound, so that rivals can walk round it.
        let open = settings.mound_radius + 2;
        let reach = open + CLEARING_CELLS.min(size.shorter_side() / 8);
        for cell in size.disc(nest, reach) {
            let kept = (u64::from(heights[cell]) * u64::from(nest.distance_squared(cell) + reach * reach)
                / u64::from(2 * reach * reach)) as u16;
            heights[cell] = if nest.within(open, cell) { NEVER } else { kept.max(heights[cell].min(1)) };
        }
    }
}

pub fn lay(map: &mut Map, heights: &Heights, count: usize) {
    map.rock = Grid::framed(map.size(), false, true);
    for cell in field::highest(heights, count) {
        map.rock[cell] = true;
    }
}

/// Ridges follow the zero line of one noise, broken by a second; boulders are the peaks of a third.
pub fn landscape(size: Size, [ridges, gaps, boulders]: [&Noise; 3]) -> Heights {
    let mut heights = Grid::filled(size, NEVER);
    for y in 0..size.height as i32 {
        let (ridges, gaps, boulders) = (ridges.row(y), gaps.row(y), boulders.row(y));
        for (x, height) in heights.row_mut(y).iter_mut().enumerate() {
            let ridge = 0.5 - ridges[x].abs() * 5.0 + gaps[x].min(0.12) * 1.5 + boulders[x] * 0.25;
            let boulder = boulders[x] * 1.1 - gaps[x] * 0.2 - 0.16;
            *height = field::height(ridge.max(boulder));
        }
    }
    heights
}
