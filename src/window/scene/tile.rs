//! Paints the part of the map in view into the ground's textures.
//!
//! The work follows the size of the view, not of the map: far out, one texel stands for several cells.

use bevy_egui::egui::Rect;

use super::{Detail, relief};
use crate::battle::Match;
use crate::chance::mix;
use crate::grid::Cell;
use crate::palette::{self, COLONY_COLOURS, Rgb};
use crate::watch::Footprints;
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
    /// Bare earth and rock, which seldom change, and what they were painted for.
    land: Vec<[u8; 4]>,
    land_is_for: Option<(u64, u32, Region)>,
    painted_for: Option<(u64, Layers, bool, Detail, Region)>,
}

impl Tile {
    /// The cells' colours as RGBA, unless they would be the same as last time.
    pub fn repaint(&mut self, viewer: &Viewer, region: Region) -> Option<Vec<u8>> {
        let (game, layers, footprints) = (viewer.game(), viewer.desk.layers, viewer.show.footprints());
        let (is_crowd, detail) = (viewer.show.gaits.is_crowd(), Detail::at(&viewer.lens));
        let wanted = Some((viewer.revision, layers, is_crowd, detail, region));
        if std::mem::replace(&mut self.painted_for, wanted) == wanted {
            return None;
        }
        let wanted = Some((viewer.generation, game.board().rock_edits(), region));
        if std::mem::replace(&mut self.land_is_for, wanted) != wanted {
            self.land = relief::land(game.board(), region);
        }
        let mut canvas = Canvas { region, detail, texels: self.land.clone() };
        canvas.resources(game);
        if let Some(footprints) = footprints.filter(|_| layers.traffic) {
            canvas.traffic(footprints);
        }
        for colony in (0..game.colonies().len()).filter(|&colony| layers.pheromone[colony]) {
            canvas.pheromone(game, colony, if is_crowd { 0.45 } else { 1.0 });
        }
        if let Some(footprints) = footprints.filter(|_| layers.deaths) {
            canvas.deaths(footprints);
        }
        if is_crowd {
            canvas.crowd(game);
        }
        Some(canvas.texels.into_flattened())
    }
}

/// How full of each resource the cells are, in red and green.
pub fn stocks(game: &Match, region: Region) -> Vec<u8> {
    let (board, cell_max) = (game.board(), game.settings().cell_max);
    let mut texels = vec![[0; 4]; region.columns * region.rows];
    region.for_each(|texel, cell| {
        if board.stock(cell) != [0; 2] {
            texels[texel][..2]
                .copy_from_slice(&board.stock(cell).map(|units| (palette::fullness(units, cell_max) * 255.0) as u8));
        }
    });
    texels.into_flattened()
}

struct Canvas {
    region: Region,
    detail: Detail,
    texels: Vec<[u8; 4]>,
}

impl Canvas {
    /// From afar this is all that shows of them; nearer, it is a stain under the seeds and gems.
    fn resources(&mut self, game: &Match) {
        let (board, cell_max) = (game.board(), game.settings().cell_max);
        self.region.for_each(|texel, cell| {
            let [food, points] = board.stock(cell);
            if food + points > 0 {
                let sparkle = f32::from(mix(cell.key() + 1) as u8) / 255.0;
                let opacity = if self.detail == Detail::Colours { 0.45 + 0.45 * sparkle * sparkle } else { 0.12 };
                let tint = if food > points { palette::FOOD } else { palette::POINTS };
                self.cover(texel, tint, opacity * (0.15 + 0.85 * palette::fullness(food + points, cell_max)));
            }
        });
    }

    /// Kept well below the colony's full colour, so that ants show on their own trails.
    fn pheromone(&mut self, game: &Match, colony: usize, brightness: f32) {
        let (pheromone, now, decay) = (game.pheromone(colony), game.tick(), game.settings().decay_ticks() as f32);
        let (brightness, spill) = match self.detail {
            Detail::Colours => (brightness, 0.04),
            Detail::Shapes => (brightness * 0.7, 0.0),
            Detail::Heaps => (brightness * 0.5, 0.0),
        };
        self.region.for_each(|texel, cell| {
            let left = pheromone.ticks_left(cell, now);
            if left > 0 {
                // A single mark is already plain to see; more approach a limit.
                let count = left as f32 / decay;
                let strength = 0.13 + 0.13 * count.min(1.0) + 0.17 * count / (count + 10.0);
                self.splash(texel, COLONY_COLOURS[colony], strength * brightness, spill);
            }
        });
    }

    fn traffic(&mut self, footprints: &Footprints) {
        self.region.for_each(|texel, cell| {
            if footprints.traffic[cell] > 0 {
                let heat = (f32::from(footprints.traffic[cell]).ln_1p() / 6.0).min(1.0);
                self.cover(texel, palette::blend([40, 90, 190], [255, 250, 220], heat * heat), 0.15 + heat * 0.75);
            }
        });
    }

    fn deaths(&mut self, footprints: &Footprints) {
        // From afar one cell is a speck.
        let reach = if self.detail == Detail::Colours { self.region.stride } else { 0 };
        self.region.for_each(|_, cell| {
            if footprints.deaths[cell] > 0 {
                let spill = (0.25 + f32::from(footprints.deaths[cell]) * 0.1).min(0.9);
                for offset in [(-reach, 0), (reach, 0), (0, -reach), (0, reach)] {
                    if let Some(texel) = self.region.texel(cell.shifted(offset)) {
                        self.splash(texel, [255, 30, 30], 1.0, if reach > 0 { spill } else { spill / 4.0 });
                    }
                }
            }
        });
    }

    /// Each ant covers its texel a little more, so that dense streams stand out.
    fn crowd(&mut self, game: &Match) {
        let region = self.region;
        game.ants().for_each(|ant| {
            if let Some(texel) = region.texel(ant.cell) {
                for (under, over) in self.texels[texel].iter_mut().zip(COLONY_COLOURS[ant.colony()]) {
                    *under = ((u16::from(*under) * 5 + u16::from(over) * 3) / 8) as u8;
                }
            }
        });
    }

    fn splash(&mut self, texel: usize, colour: Rgb, opacity: f32, spill: f32) {
        self.cover(texel, colour, opacity);
        if spill > 0.0 {
            let (columns, column) = (self.region.columns, texel % self.region.columns);
            let beside = [
                (column > 0).then(|| texel - 1),
                (column + 1 < columns).then_some(texel + 1),
                texel.checked_sub(columns),
                Some(texel + columns),
            ];
            beside.into_iter().flatten().for_each(|texel| self.cover(texel, colour, spill));
        }
    }

    fn cover(&mut self, texel: usize, colour: Rgb, opacity: f32) {
        if let Some([red, green, blue, _]) = self.texels.get_mut(texel) {
            [*red, *green, *blue] = palette::blend([*red, *green, *blue], colour, opacity);
        }
    }
}
