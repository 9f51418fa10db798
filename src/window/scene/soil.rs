//! Paints the soil in view, a texel to a cell: what has worn and stained it, and the layers that colour it.

use bevy_egui::egui::{Rangef, Rect};

use super::region::Region;
use super::relief::Land;
use crate::basics::grid::Cell;
use crate::basics::limits::TICKS_PER_SECOND;
use crate::basics::palette::{self, COLONY_COLOURS, Rgb};
use crate::battle::Match;
use crate::map::Map;
use crate::watch::{Heatmaps, IncidentKind, Recent, stain};
use crate::window::controls::layers::Layers;

const BLOOD_TICKS: u32 = 7 * TICKS_PER_SECOND;
const BLOOD_CELLS: i32 = 8;
const MOST_BLOOD_STAINS: usize = 300;

#[derive(Clone, Default)]
pub struct Soil {
    region: Region,
    texels: Vec<[u8; 4]>,
}

impl Soil {
    /// With all that changes slowly. `land` must cover `region`.
    pub fn weathered(
        land: &Land,
        region: Region,
        game: &Match,
        map: &Map,
        heatmaps: Option<&Heatmaps>,
        layers: Layers,
    ) -> Self {
        let first = land.region.texel(Cell::new(region.x, region.y)).unwrap_or(0);
        let rows = land.soil[first..].chunks(land.region.columns).take(region.rows);
        let texels = rows.flat_map(|row| &row[..region.columns]).map(|&[red, green, blue]| [red, green, blue, 255]);
        let mut soil = Self { region, texels: texels.collect() };
        let (board, cell_max) = (game.board(), game.settings().cell_max);
        region.for_each(|texel, cell| {
            match stain::of_stock(board.stock(cell), cell_max) {
                Some((tint, strength)) => soil.cover(texel, tint, 0.13 * strength),
                None if map.stock[cell] != [0; 2] => soil.cover(texel, [0; 3], 0.45),
                None => {}
            }
            let Some(footfall) = heatmaps.map(|heatmaps| heatmaps[cell]).filter(|footfall| footfall.steps > 0) else {
                return;
            };
            let steps = f32::from(footfall.steps);
            if layers.traffic {
                soil.cover(texel, palette::TRAFFIC, 0.1 + 0.9 * steps / (steps + 40.0));
            } else {
                soil.cover(texel, palette::WORN_EARTH, steps * steps / (steps * steps + 2500.0));
            }
        });
        if let Some(heatmaps) = heatmaps.filter(|_| layers.deaths) {
            region
                .for_each(|_, cell| soil.spill(cell, 3 * region.stride, palette::BLOOD, heatmaps[cell].deaths.into()));
        }
        soil
    }

    /// Many deaths add up to a glow that shows from afar.
    pub fn add_blood(&mut self, recent: &Recent, now: u32) {
        let fresh = recent.incidents().take_while(|incident| now < incident.tick + BLOOD_TICKS);
        for death in
            fresh.filter(|incident| matches!(incident.kind, IncidentKind::Death { .. })).take(MOST_BLOOD_STAINS)
        {
            let left = 1.0 - (now - death.tick) as f32 / BLOOD_TICKS as f32;
            self.spill(death.cell, BLOOD_CELLS, palette::BLOOD, 0.5 * left);
        }
    }

    /// Each ant covers its texel a little more, so that dense streams stand out.
    pub fn add_crowd(&mut self, game: &Match) {
        let region = self.region;
        game.ants().for_each(|ant| {
            if let Some(texel) = region.texel(ant.cell) {
                for (under, over) in self.texels[texel].iter_mut().zip(COLONY_COLOURS[ant.colony()]) {
                    *under = ((u16::from(*under) * 5 + u16::from(over) * 3) / 8) as u8;
                }
            }
        });
    }

    #[inline]
    pub fn cover(&mut self, texel: usize, colour: Rgb, opacity: f32) {
        let [red, green, blue, _] = &mut self.texels[texel];
        [*red, *green, *blue] = palette::blend([*red, *green, *blue], colour, opacity);
    }

    pub fn to_rgba(&self) -> Vec<u8> {
        self.texels.as_flattened().to_vec()
    }

    /// `area` of it, smoothly enlarged to so many texels.
    pub fn enlarged(&self, area: Rect, columns: usize, rows: usize) -> Vec<[u8; 4]> {
        // For each new texel along a side, the two old ones that it lies between, and how far, in 256ths.
        let between = |span: Rangef, new: usize, first: i32, old: usize| {
            Vec::from_iter((0..new).map(|index| {
                let at = span.min + span.span() * (index as f32 + 0.5) / new as f32 - first as f32 - 0.5;
                let at = at.clamp(0.0, old as f32 - 1.0);
                (at as usize, (at as usize + 1).min(old - 1), (at.fract() * 256.0) as u32)
            }))
        };
        let across = between(area.x_range(), columns, self.region.x, self.region.columns);
        let (mut texels, mut row) = (Vec::with_capacity(columns * rows), Vec::new());
        for (above, below, share) in between(area.y_range(), rows, self.region.y, self.region.rows) {
            let [above, below] =
                [above, below].map(|row| &self.texels[row * self.region.columns..][..self.region.columns]);
            row.clear();
            row.extend(above.iter().zip(below).map(|(&above, &below)| mixed(above, below, share)));
            texels.extend(across.iter().map(|&(left, right, share)| mixed(row[left], row[right], share)));
        }
        texels
    }

    #[inline]
    fn spill(&mut self, centre: Cell, cells: i32, colour: Rgb, opacity: f32) {
        if opacity == 0.0 {
            return;
        }
        let offsets = (-cells..=cells).step_by(self.region.stride as usize);
        for (east, south) in offsets.clone().flat_map(|south| offsets.clone().map(move |east| (east, south))) {
            let nearness = 1.0 - (east * east + south * south) as f32 / (cells * cells) as f32;
            if let Some(texel) = self.region.texel(centre.shifted((east, south))).filter(|_| nearness > 0.0) {
                self.cover(texel, colour, (opacity * nearness * nearness).min(1.0));
            }
        }
    }
}

/// Two channels at a time, as this is done for every pixel.
#[inline]
fn mixed(from: [u8; 4], to: [u8; 4], share: u32) -> [u8; 4] {
    const EVERY_OTHER: u32 = 0x00ff_00ff;
    let (from, to) = (u32::from_ne_bytes(from), u32::from_ne_bytes(to));
    let pair =
        |shift: u32| (from >> shift & EVERY_OTHER) * (256 - share) + (to >> shift & EVERY_OTHER) * share + 0x0080_0080;
    (pair(0) >> 8 & EVERY_OTHER | pair(8) & !EVERY_OTHER).to_ne_bytes()
}
