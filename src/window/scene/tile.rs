//! Paints the part of the map in view into the ground's textures.

use super::region::Region;
use super::view::Detail;
use crate::battle::Match;
use crate::chance::mix;
use crate::palette::{self, COLONY_COLOURS, Rgb};
use crate::watch::{Heatmaps, stain};
use crate::window::base::choices::Layers;

/// All that the cells' colours depend on, besides the match.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Request {
    pub region: Region,
    pub detail: Detail,
    pub layers: Layers,
    pub is_crowded: bool,
}

/// The cells' colours as RGBA. `land` is their bare earth and rock.
pub fn colours(game: &Match, heatmaps: Option<&Heatmaps>, land: &[[u8; 4]], request: Request) -> Vec<u8> {
    let Request { region, detail, layers, is_crowded } = request;
    let mut canvas = Canvas { region, detail, texels: land.to_vec() };
    canvas.resources(game);
    if let Some(heatmaps) = heatmaps.filter(|_| layers.traffic) {
        canvas.traffic(heatmaps);
    }
    for colony in (0..game.colonies().len()).filter(|&colony| layers.pheromone[colony]) {
        canvas.pheromone(game, colony, if is_crowded { 0.45 } else { 1.0 });
    }
    if let Some(heatmaps) = heatmaps.filter(|_| layers.deaths) {
        canvas.deaths(heatmaps);
    }
    if is_crowded {
        canvas.crowd(game);
    }
    canvas.texels.into_flattened()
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
            if let Some((tint, strength)) = stain::of_stock(board.stock(cell), cell_max) {
                let sparkle = f32::from(mix(cell.key() + 1) as u8) / 255.0;
                let opacity = if self.detail == Detail::Colours { 0.45 + 0.45 * sparkle * sparkle } else { 0.12 };
                self.cover(texel, tint, opacity * strength);
            }
        });
    }

    fn pheromone(&mut self, game: &Match, colony: usize, brightness: f32) {
        let (pheromone, now, decay) = (game.pheromone(colony), game.tick(), game.settings().decay_ticks());
        let (brightness, spill) = match self.detail {
            Detail::Colours => (brightness, 0.04),
            Detail::Shapes => (brightness * 0.7, 0.0),
            Detail::Heaps => (brightness * 0.5, 0.0),
        };
        self.region.for_each(|texel, cell| {
            if let Some(strength) = stain::of_pheromone(pheromone.ticks_left(cell, now), decay) {
                self.splash(texel, COLONY_COLOURS[colony], strength * brightness, spill);
            }
        });
    }

    fn traffic(&mut self, heatmaps: &Heatmaps) {
        self.region.for_each(|texel, cell| {
            if heatmaps.traffic[cell] > 0 {
                let heat = (f32::from(heatmaps.traffic[cell]).ln_1p() / 6.0).min(1.0);
                self.cover(texel, palette::blend([40, 90, 190], [255, 250, 220], heat * heat), 0.15 + heat * 0.75);
            }
        });
    }

    fn deaths(&mut self, heatmaps: &Heatmaps) {
        // From afar one cell is a speck.
        let reach = if self.detail == Detail::Colours { self.region.stride } else { 0 };
        self.region.for_each(|_, cell| {
            if heatmaps.deaths[cell] > 0 {
                let spill = (0.25 + f32::from(heatmaps.deaths[cell]) * 0.1).min(0.9);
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
