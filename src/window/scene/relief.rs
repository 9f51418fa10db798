//! Gives the flat map a surface: light and shadow on rock, and the grain of the earth.

use super::region::Region;
use crate::battle::Board;
use crate::chance::mix;
use crate::palette;

pub const GRAIN_SIDE: usize = 512;

/// For each texel its bare colour, and in alpha whether it is rock. The sun is in the north-west.
pub fn land(board: &Board, region: Region) -> Vec<[u8; 4]> {
    let Region { columns, rows, .. } = region;
    let mut rock = vec![0.0; columns * rows];
    region.for_each(|texel, cell| rock[texel] = f32::from(u8::from(board.is_rock(cell))));
    let near = blurred(&rock, columns);
    let wide = blurred(&blurred(&blurred(&near, columns), columns), columns);
    let mut heights = vec![0.0; columns * rows];
    region.for_each(|texel, cell| {
        let crags = if rock[texel] > 0.0 { smooth_noise(cell.xy(), 3, i32::MAX) * 0.5 * near[texel] } else { 0.0 };
        heights[texel] = near[texel] * 0.5 + wide[texel] * 1.3 + crags;
    });
    let mut land = vec![[0; 4]; columns * rows];
    region.for_each(|texel, cell| {
        let (column, row) = (texel % columns, texel / columns);
        let towards_sun = |texels: usize| row.saturating_sub(texels) * columns + column.saturating_sub(texels);
        let away = (row + 1).min(rows - 1) * columns + (column + 1).min(columns - 1);
        let light = if rock[texel] > 0.0 {
            0.78 + 0.42 * wide[texel] + 0.42 * (heights[away] - heights[towards_sun(1)])
        } else {
            let patches = 0.22 * smooth_noise(cell.xy(), 47, i32::MAX) + 0.12 * smooth_noise(cell.xy(), 13, i32::MAX);
            (0.8 + patches + f32::from(mix(cell.key()) as u8) / 1500.0)
                * (1.0 - 0.5 * near[towards_sun(1)] - 0.35 * wide[towards_sun(2)])
        };
        let [red, green, blue] = if rock[texel] > 0.0 { palette::ROCK } else { palette::EARTH }
            .map(|channel| (f32::from(channel) * light) as u8);
        land[texel] = [red, green, blue, rock[texel] as u8 * 255];
    });
    land
}

/// A tile that repeats, with coarse, middling and fine noise in its three colours.
pub fn grain() -> Vec<u8> {
    let side = GRAIN_SIDE as i32;
    let texel = |index: i32| {
        let [coarse, middling, fine] =
            [16, 4, 1].map(|span| smooth_noise((index % side, index / side), span, side / span));
        [coarse, middling, fine, 1.0].map(|level| (level * 255.0) as u8)
    };
    (0..side * side).flat_map(texel).collect()
}

fn blurred(values: &[f32], columns: usize) -> Vec<f32> {
    let mut across = Vec::with_capacity(values.len());
    for row in values.chunks(columns) {
        across.extend(
            (0..columns).map(|at| (row[at.saturating_sub(1)] + row[at] + row[(at + 1).min(columns - 1)]) / 3.0),
        );
    }
    let or_self = |at: usize, other: Option<usize>| *other.and_then(|other| across.get(other)).unwrap_or(&across[at]);
    (0..values.len())
        .map(|at| (or_self(at, at.checked_sub(columns)) + across[at] + or_self(at, Some(at + columns))) / 3.0)
        .collect()
}

/// From 0 to 1, changing over `span` and repeating after `period` spans.
#[inline]
fn smooth_noise((x, y): (i32, i32), span: i32, period: i32) -> f32 {
    let corner = |right: i32, down: i32| {
        let [column, row] = [x / span + right, y / span + down].map(|at| (at % period) as u64);
        f32::from(mix(column << 40 | row << 16 | span as u64) as u8) / 255.0
    };
    let blend = |from: f32, to: f32, at: i32| {
        let share = (at % span) as f32 / span as f32;
        from + (to - from) * share * share * (3.0 - 2.0 * share)
    };
    blend(blend(corner(0, 0), corner(1, 0), x), blend(corner(0, 1), corner(1, 1), x), y)
}
