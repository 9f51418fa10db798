//! Gives the flat map a surface: the shape of its rock, and the shadows of a sun in the north-west.

use bevy_egui::egui::{Rect, vec2};

use super::blur::blurred;
use super::noise::patches;
use super::region::Region;
use crate::basics::palette::{self, Rgb};
use crate::battle::Board;

/// Depth into rock is counted up to this many texels. The shader's last terrace begins before that.
const DEEPEST: f32 = 9.0;
const DIAGONAL_STEP: f32 = 1.4;
/// The ground is sorted into open and rocky by square tiles with this side.
const TILE_TEXELS: usize = 16;

/// The part of the ground's picture that changes only when rock does.
#[derive(Default)]
pub struct Land {
    pub region: Region,
    /// The colour of the bare earth at each texel, with the rock's shadows on it.
    pub soil: Vec<Rgb>,
    /// Together the strips cover the region.
    pub strips: Vec<Strip>,
}

/// A run of tiles in one row, which all show rock or all show none.
pub struct Strip {
    pub area: Rect,
    pub has_rock: bool,
}

impl Land {
    /// Returns the land, and the RGBA of the texture that the shader calls `relief`.
    pub fn survey(board: &Board, region: Region) -> (Self, Vec<u8>) {
        let rock = Rock::of(board, region);
        let mut soil = vec![[0; 3]; region.texel_count()];
        let mut relief = vec![[0; 4]; region.texel_count()];
        region.for_each_texel(|texel, cell| {
            let patches = patches(cell);
            let lightness = 0.86 + 0.28 * patches;
            let daylight = rock.daylight(texel);
            soil[texel] = palette::EARTH.map(|channel| (f32::from(channel) * lightness * daylight) as u8);

            let edge = rock.edge(texel);
            let depth = edge + (rock.depths[texel] - 1.3).max(0.0);
            // Each channel is brought into the range from 0 to 1, and the shader undoes that.
            let levels = [edge * 0.5 + 0.5, (depth + 1.0) / 10.0, rock.sunniness(texel) * 0.5 + 0.5, patches];
            relief[texel] = levels.map(|level| (level * 255.0) as u8);
        });
        (Self { region, soil, strips: strips(region, &rock.blurred_twice) }, relief.into_flattened())
    }
}

/// The rock of a region. Each list has a value for each texel.
struct Rock {
    region: Region,
    /// This is 1 on rock and 0 on open ground.
    solid: Vec<f32>,
    blurred_once: Vec<f32>,
    blurred_twice: Vec<f32>,
    /// This is the distance to open ground, smoothed.
    depths: Vec<f32>,
}

impl Rock {
    fn of(board: &Board, region: Region) -> Self {
        let columns = region.columns;
        let mut solid = vec![0.0; region.texel_count()];
        region.for_each_texel(|texel, cell| solid[texel] = if board.is_rock(cell) { 1.0 } else { 0.0 });
        let blurred_once = blurred(&solid, columns);
        let blurred_twice = blurred(&blurred_once, columns);
        let depths = blurred(&blurred(&depths(&solid, columns), columns), columns);
        Self { region, solid, blurred_once, blurred_twice, depths }
    }

    /// The texel that lies so far from `texel`, or else the nearest one within the region.
    #[inline]
    fn shifted(&self, texel: usize, east: isize, south: isize) -> usize {
        let Region { columns, rows, .. } = self.region;
        let column = (texel % columns).saturating_add_signed(east).min(columns - 1);
        let row = (texel / columns).saturating_add_signed(south).min(rows - 1);
        row * columns + column
    }

    /// The share of the light that rock in the north-west lets through.
    #[inline]
    fn daylight(&self, texel: usize) -> f32 {
        let sharp_shadow = 0.42 * self.blurred_once[self.shifted(texel, -1, -1)];
        let soft_shadow = 0.3 * self.blurred_twice[self.shifted(texel, -2, -2)];
        1.0 - sharp_shadow - soft_shadow
    }

    /// A value that is above 0 in rock and below 0 on open ground. The shader draws the rock's edge where it is 0.
    #[inline]
    fn edge(&self, texel: usize) -> f32 {
        // Smoothing takes the stairs out of the edge, but the middle of each cell must still show what it is.
        let smoothed = (self.blurred_once[texel] + self.blurred_twice[texel] - 1.0) * 1.8;
        if self.solid[texel] > 0.0 { smoothed.max(0.2) } else { smoothed.min(-0.2) }
    }

    /// How much the slope faces the sun, from -1 to 1.
    #[inline]
    fn sunniness(&self, texel: usize) -> f32 {
        let height = |east: isize, south: isize| {
            let neighbour = self.shifted(texel, east, south);
            self.depths[neighbour] + self.blurred_twice[neighbour]
        };
        let rise_east = height(1, 0) - height(-1, 0);
        let rise_south = height(0, 1) - height(0, -1);
        (rise_east + rise_south) * 0.707 / (rise_east.hypot(rise_south) + 0.15)
    }
}

/// How far each texel is from open ground, by one sweep down the rows and one back up.
fn depths(solid: &[f32], columns: usize) -> Vec<f32> {
    let mut depths: Vec<f32> = solid.iter().map(|solid| solid * DEEPEST).collect();
    sweep_down(&mut depths, columns);
    depths.reverse();
    sweep_down(&mut depths, columns);
    depths.reverse();
    depths
}

/// Lowers each depth to at most a step more than those of the four neighbours that the sweep has passed.
fn sweep_down(depths: &mut [f32], columns: usize) {
    for texel in 0..depths.len() {
        let mut depth = depths[texel];
        if depth == 0.0 {
            continue;
        }
        let has_west = texel % columns > 0;
        let has_east = texel % columns + 1 < columns;
        if has_west {
            depth = depth.min(depths[texel - 1] + 1.0);
        }
        if let Some(north) = texel.checked_sub(columns) {
            depth = depth.min(depths[north] + 1.0);
            if has_west {
                depth = depth.min(depths[north - 1] + DIAGONAL_STEP);
            }
            if has_east {
                depth = depth.min(depths[north + 1] + DIAGONAL_STEP);
            }
        }
        depths[texel] = depth;
    }
}

/// Cuts the region into tiles, and joins those in a row while they are alike.
fn strips(region: Region, rockiness: &[f32]) -> Vec<Strip> {
    let tile_cells = (TILE_TEXELS as i32 * region.stride) as f32;
    let mut strips = Vec::new();
    for (row, band) in rockiness.chunks(region.columns * TILE_TEXELS).enumerate() {
        let mut corner = region.area().min + vec2(0.0, row as f32 * tile_cells);
        for alike in rocky_tiles(band, region.columns).chunk_by(bool::eq) {
            let area = Rect::from_min_size(corner, vec2(alike.len() as f32 * tile_cells, tile_cells));
            strips.push(Strip { area, has_rock: alike[0] });
            corner = area.right_top();
        }
    }
    strips
}

/// Says for each tile of a band of rows whether any rock shows in it.
fn rocky_tiles(band: &[f32], columns: usize) -> Vec<bool> {
    let mut has_rock = vec![false; columns.div_ceil(TILE_TEXELS)];
    for (texel, &rockiness) in band.iter().enumerate() {
        if rockiness > 0.0 {
            let column = texel % columns;
            has_rock[column / TILE_TEXELS] = true;
        }
    }
    has_rock
}
