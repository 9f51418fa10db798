//! Smooth noise, which gives earth and rock their patches and their grain, and the fog its clouds.

use crate::basics::chance::mix;
use crate::basics::grid::Cell;

pub const GRAIN_SIDE: usize = 512;

/// The RGBA of a tile that repeats, with coarse, middling and fine noise in its three colours.
pub fn grain() -> Vec<u8> {
    let side = GRAIN_SIDE as i32;
    let mut rgba = Vec::with_capacity(GRAIN_SIDE * GRAIN_SIDE * 4);
    for y in 0..side {
        for x in 0..side {
            let [coarse, middling, fine] = [16, 4, 1].map(|span| smooth_noise(x, y, span, side / span));
            rgba.extend([coarse, middling, fine, 1.0].map(|level| (level * 255.0) as u8));
        }
    }
    rgba
}

/// How light the ground is at `cell`, from 0 to 1. It has large patches with smaller ones in them, and never repeats.
#[inline]
pub fn patches(cell: Cell) -> f32 {
    let (x, y) = cell.xy();
    0.6 * smooth_noise(x, y, 47, i32::MAX) + 0.4 * smooth_noise(x, y, 9, i32::MAX)
}

/// How light the fog is at `cell`, from 0 to 1. Its shapes are larger than the ground's, and have nothing to do with them.
pub fn clouds(cell: Cell) -> f32 {
    let (x, y) = cell.xy();
    let [large, middling, small] = [83, 37, 17].map(|span| smooth_noise(x, y, span, i32::MAX));
    0.55 * large + 0.3 * middling + 0.15 * small
}

/// Noise from 0 to 1, which blends the random levels at the corners of squares that are `span` wide.
/// It repeats after `period` squares.
#[inline]
fn smooth_noise(x: i32, y: i32, span: i32, period: i32) -> f32 {
    let corner_level = |east: i32, south: i32| {
        let column = ((x / span + east) % period) as u64;
        let row = ((y / span + south) % period) as u64;
        let seed = (column << 40) | (row << 16) | span as u64;
        f32::from(mix(seed) as u8) / 255.0
    };
    let share_east = (x % span) as f32 / span as f32;
    let share_south = (y % span) as f32 / span as f32;
    let top = smoothstep(corner_level(0, 0), corner_level(1, 0), share_east);
    let bottom = smoothstep(corner_level(0, 1), corner_level(1, 1), share_east);
    smoothstep(top, bottom, share_south)
}

#[inline]
fn smoothstep(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share * share * (3.0 - 2.0 * share)
}
