//! Paints the part of the map in view into the ground's two textures.
//!
//! The work follows the size of the view, not of the map: far out, one texel stands for several cells.

use bevy_egui::egui::Rect;

use super::relief;
use crate::battle::Match;
use crate::grid::Cell;
use crate::palette::{self, COLONY_COLOURS, Rgb};
use crate::window::Viewer;
use crate::window::viewer::Layers;

const MAX_TEXELS: f32 = 640.0 * 640.0;
/// A region's sides are multiples of this, so that panning seldom needs a new one.
const SNAP_TEXELS: i32 = 16;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Region {
    pub x: i32,
    pub y: i32,
    pub columns: usize,
    pub rows: usize,
    /// Cells to a texel.
    pub stride: i32,
}

impl Region {
    pub fn covering(visible: Rect, map: Rect) -> Self {
        let stride = (visible.area() / MAX_TEXELS).sqrt().ceil().max(1.0) as i32;
        let snap = SNAP_TEXELS * stride;
        // The margin keeps the shading of rock just out of view right.
        let span = |low: f32, high: f32, side: f32| {
            let start = (low as i32 / snap - 1).max(0) * snap;
            let end = ((high as i32 / snap + 2) * snap).min(side as i32);
            (start, ((end - start + stride - 1) / stride).max(1) as usize)
        };
        let ((x, columns), (y, rows)) =
            (span(visible.min.x, visible.max.x, map.max.x), span(visible.min.y, visible.max.y, map.max.y));
        Self { x, y, columns, rows, stride }
    }

    /// Calls `visit` with each texel's index and the cell that stands for it.
    #[inline]
    pub fn for_each(self, mut visit: impl FnMut(usize, Cell)) {
        for row in 0..self.rows {
            let y = self.y + row as i32 * self.stride;
            for column in 0..self.columns {
                visit(row * self.columns + column, Cell::new(self.x + column as i32 * self.stride, y));
            }
        }
    }

    fn texel(self, cell: Cell) -> Option<usize> {
        let (x, y) = cell.xy();
        let [column, row] = [x - self.x, y - self.y].map(|cells| (cells as u32 / self.stride as u32) as usize);
        (column < self.columns && row < self.rows).then(|| row * self.columns + column)
    }
}

#[derive(Default)]
pub struct Tile {
    /// Rock and light, which seldom change, and what they were painted for.
    land: Vec<[u8; 4]>,
    land_is_for: Option<(u64, u32, Region)>,
    painted_for: Option<(u64, Layers, bool, Region)>,
}

impl Tile {
    /// The terrain and the glow as RGBA, unless they would be the same as last time.
    pub fn repaint(&mut self, viewer: &Viewer, region: Region) -> Option<[Vec<u8>; 2]> {
        let wanted = Some((viewer.revision, viewer.desk.layers, viewer.show.gaits.is_crowd(), region));
        if std::mem::replace(&mut self.painted_for, wanted) == wanted {
            return None;
        }
        let (game, board) = (viewer.game(), viewer.game().board());
        let wanted = Some((viewer.generation, board.rock_edits(), region));
        if std::mem::replace(&mut self.land_is_for, wanted) != wanted {
            self.land = relief::land(board, region);
        }
        let (mut terrain, cell_max) = (self.land.clone(), game.settings().cell_max);
        region.for_each(|texel, cell| {
            let stock = board.stock(cell);
            if stock != [0; 2] {
                terrain[texel][2..]
                    .copy_from_slice(&stock.map(|units| (palette::fullness(units, cell_max) * 255.0) as u8));
            }
        });
        Some([terrain.into_flattened(), glow(viewer, region).into_flattened()])
    }
}

fn glow(viewer: &Viewer, region: Region) -> Vec<[u8; 4]> {
    let (game, layers, footprints) = (viewer.game(), &viewer.desk.layers, &viewer.show.footprints);
    let mut canvas = Canvas { region, texels: vec![[0; 4]; region.columns * region.rows] };
    if layers.traffic {
        region.for_each(|texel, cell| {
            if footprints.traffic[cell] > 0 {
                let heat = (f32::from(footprints.traffic[cell]).ln_1p() / 6.0).min(1.0);
                canvas.add(texel, palette::blend([40, 90, 160], [255, 250, 220], heat), heat * 0.85);
            }
        });
    }
    for colony in (0..game.colonies().len()).filter(|&colony| layers.pheromone[colony]) {
        canvas.pheromone(game, colony);
    }
    if layers.deaths {
        region.for_each(|texel, cell| {
            if footprints.deaths[cell] > 0 {
                canvas.splash(texel, [255, 40, 40], (0.7 + f32::from(footprints.deaths[cell]) * 0.2).min(2.0), 0.55);
            }
        });
    }
    if viewer.show.gaits.is_crowd() {
        canvas.crowd(game);
    }
    canvas.texels
}

struct Canvas {
    region: Region,
    texels: Vec<[u8; 4]>,
}

impl Canvas {
    fn pheromone(&mut self, game: &Match, colony: usize) {
        let (pheromone, now, decay) = (game.pheromone(colony), game.tick(), game.settings().decay_ticks() as f32);
        self.region.for_each(|texel, cell| {
            let left = pheromone.ticks_left(cell, now);
            if left > 0 {
                // A single mark is already plain to see; more approach a limit.
                let count = left as f32 / decay;
                let strength = 0.16 + 0.16 * count.min(1.0) + 0.26 * count / (count + 8.0);
                self.splash(texel, COLONY_COLOURS[colony], strength, 0.16);
            }
        });
    }

    /// Each ant covers its texel a little more, so that dense streams stand out.
    fn crowd(&mut self, game: &Match) {
        let region = self.region;
        game.ants().for_each(|ant| {
            if let Some(texel) = region.texel(ant.cell) {
                let [red, green, blue] = COLONY_COLOURS[ant.colony()];
                for (under, over) in self.texels[texel].iter_mut().zip([red, green, blue, 255]) {
                    *under = ((u16::from(*under) * 5 + u16::from(over) * 3) / 8) as u8;
                }
            }
        });
    }

    fn splash(&mut self, texel: usize, colour: Rgb, strength: f32, spill: f32) {
        let (columns, column) = (self.region.columns, texel % self.region.columns);
        self.add(texel, colour, strength);
        let beside = [
            (column > 0).then(|| texel - 1),
            (column + 1 < columns).then_some(texel + 1),
            texel.checked_sub(columns),
            Some(texel + columns),
        ];
        beside.into_iter().flatten().for_each(|texel| self.add(texel, colour, strength * spill));
    }

    /// Adds as a screen does, so that colours brighten without burning out.
    fn add(&mut self, texel: usize, colour: Rgb, strength: f32) {
        let Some(texel) = self.texels.get_mut(texel) else { return };
        let room = 1.0 - f32::from(texel[0].max(texel[1]).max(texel[2])) / 255.0;
        for (channel, light) in texel.iter_mut().zip(colour) {
            *channel = channel.saturating_add((f32::from(light) * strength * room) as u8);
        }
    }
}
