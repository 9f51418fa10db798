//! Gives the flat map a surface: the shape of its rock, the shadows, and the grain of the earth.

use bevy_egui::egui::{Rect, vec2};

use super::region::Region;
use crate::basics::chance::mix;
use crate::basics::palette::{self, Rgb};
use crate::battle::Board;

pub const GRAIN_SIDE: usize = 512;
/// In texels. The shader's last terrace begins before this.
const DEEPEST: f32 = 9.0;
const TILE_TEXELS: usize = 16;

/// What changes only when rock does. The sun is in the north-west.
#[derive(Default)]
pub struct Land {
    pub region: Region,
    /// With the rock's shadows on it.
    pub soil: Vec<Rgb>,
    /// The region in strips, each with whether any rock shows in it.
    pub strips: Vec<(Rect, bool)>,
}

impl Land {
    /// Also the texture that the shader calls `relief`.
    pub fn survey(board: &Board, region: Region) -> (Self, Vec<u8>) {
        let Region { columns, rows, .. } = region;
        let mut rock = vec![0.0; columns * rows];
        region.for_each(|texel, cell| rock[texel] = f32::from(u8::from(board.is_rock(cell))));
        let near = blurred(&rock, columns);
        let wide = blurred(&near, columns);
        let depths = blurred(&blurred(&depths(&rock, columns), columns), columns);
        let (mut soil, mut relief) = (vec![[0; 3]; rock.len()], vec![[0; 4]; rock.len()]);
        region.for_each(|texel, cell| {
            let (column, row) = (texel % columns, texel / columns);
            let shifted = |east: isize, south: isize| {
                row.saturating_add_signed(south).min(rows - 1) * columns
                    + column.saturating_add_signed(east).min(columns - 1)
            };
            let patches = 0.6 * smooth_noise(cell.xy(), 47, i32::MAX) + 0.4 * smooth_noise(cell.xy(), 9, i32::MAX);
            let shade = 1.0 - 0.42 * near[shifted(-1, -1)] - 0.3 * wide[shifted(-2, -2)];
            soil[texel] = palette::EARTH.map(|channel| (f32::from(channel) * (0.86 + 0.28 * patches) * shade) as u8);
            // Smoothing takes the stairs out, but must leave every cell's middle as what it is.
            let smoothed = (near[texel] + wide[texel] - 1.0) * 1.8;
            let edge = if rock[texel] > 0.0 { smoothed.max(0.2) } else { smoothed.min(-0.2) };
            let depth = edge + (depths[texel] - 1.3).max(0.0);
            let height = |texel: usize| depths[texel] + wide[texel];
            let (east, south) =
                (height(shifted(1, 0)) - height(shifted(-1, 0)), height(shifted(0, 1)) - height(shifted(0, -1)));
            let sun = (east + south) * 0.707 / (east.hypot(south) + 0.15);
            relief[texel] =
                [edge * 0.5 + 0.5, (depth + 1.0) / 10.0, sun * 0.5 + 0.5, patches].map(|level| (level * 255.0) as u8);
        });
        (Self { region, soil, strips: strips(region, &wide) }, relief.into_flattened())
    }
}

/// Square tiles, joined along each row while they are alike.
fn strips(region: Region, rockiness: &[f32]) -> Vec<(Rect, bool)> {
    let (side, mut strips) = ((TILE_TEXELS as i32 * region.stride) as f32, Vec::new());
    for (row, band) in rockiness.chunks(region.columns * TILE_TEXELS).enumerate() {
        let mut tiles = vec![false; region.columns.div_ceil(TILE_TEXELS)];
        for (texel, &rockiness) in band.iter().enumerate() {
            tiles[texel % region.columns / TILE_TEXELS] |= rockiness > 0.0;
        }
        let mut corner = region.area().min + vec2(0.0, row as f32 * side);
        for alike in tiles.chunk_by(bool::eq) {
            let strip = Rect::from_min_size(corner, vec2(alike.len() as f32 * side, side));
            strips.push((strip, alike[0]));
            corner = strip.right_top();
        }
    }
    strips
}

/// How far each texel is from open ground, by a sweep down the rows and one back up.
fn depths(rock: &[f32], columns: usize) -> Vec<f32> {
    let mut depths = Vec::from_iter(rock.iter().map(|rock| rock * DEEPEST));
    for _ in 0..2 {
        for at in 0..depths.len() {
            if depths[at] > 0.0 {
                let (has_west, has_east) = (at % columns > 0, at % columns + 1 < columns);
                let before = [
                    (has_west, 1, 1.0),
                    (true, columns, 1.0),
                    (has_west, columns + 1, 1.4),
                    (has_east, columns - 1, 1.4),
                ];
                let ways = before.into_iter().filter(|&(exists, back, _)| exists && back <= at);
                depths[at] = ways.map(|(_, back, step)| depths[at - back] + step).fold(depths[at], f32::min);
            }
        }
        depths.reverse();
    }
    depths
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

pub fn blurred(values: &[f32], columns: usize) -> Vec<f32> {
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
