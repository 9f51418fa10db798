//! Paints the soil in view: what has worn and stained it, and the layers that colour it.

use bevy_egui::egui::{Rangef, Rect};

use super::region::Region;
use super::relief::Land;
use crate::basics::grid::Cell;
use crate::basics::limits::TICKS_PER_SECOND;
use crate::basics::palette::{self, COLONY_COLOURS, Rgb};
use crate::battle::Match;
use crate::map::Map;
use crate::watch::stain;
use crate::watch::tracking::{Heatmaps, IncidentKind, Recent};
use crate::window::controls::layers::Layers;

/// The stain of a death fades over so many ticks, and spreads over so many cells.
const STAIN_TICKS: u32 = 7 * TICKS_PER_SECOND;
const STAIN_CELLS: i32 = 8;
const MOST_STAINS: usize = 300;
const BLACK: Rgb = [0; 3];

/// A picture of a region's soil, in RGBA.
#[derive(Clone, Default)]
pub struct Soil {
    region: Region,
    texels: Vec<[u8; 4]>,
}

impl Soil {
    /// The soil with all that changes slowly. `land` must cover `region`, and `map` is as the match began.
    pub fn weathered(
        land: &Land,
        region: Region,
        game: &Match,
        map: &Map,
        heatmaps: Option<&Heatmaps>,
        layers: Layers,
    ) -> Self {
        let mut soil = Self::bare(land, region);
        let board = game.board();
        let cell_max = game.settings().cell_max;
        region.for_each_texel(|texel, cell| {
            if let Some((colour, strength)) = stain::of_stock(board.stock(cell), cell_max) {
                soil.cover(texel, colour, 0.13 * strength);
            } else if map.stock[cell] != [0; 2] {
                // A heap that has been carried away leaves a dark patch.
                soil.cover(texel, BLACK, 0.45);
            }
            if let Some(heatmaps) = heatmaps {
                soil.wear(texel, heatmaps[cell].steps, layers.traffic);
            }
        });
        if layers.deaths
            && let Some(heatmaps) = heatmaps
        {
            let radius = 3 * region.stride;
            region.for_each_texel(|_, cell| soil.stain(cell, radius, palette::BLOOD, heatmaps[cell].deaths.into()));
        }
        soil
    }

    /// Cuts `region` out of the land's earth.
    fn bare(land: &Land, region: Region) -> Self {
        let first_texel = land.region.texel(Cell::new(region.x, region.y)).unwrap_or(0);
        let rows = land.soil[first_texel..].chunks(land.region.columns).take(region.rows);
        let colours = rows.flat_map(|row| &row[..region.columns]);
        Self { region, texels: colours.map(|&[red, green, blue]| [red, green, blue, 255]).collect() }
    }

    /// The traffic layer shows every step, but a path is worn only by dozens.
    #[inline]
    fn wear(&mut self, texel: usize, steps: u16, shows_traffic: bool) {
        if steps == 0 {
            return;
        }
        let steps = f32::from(steps);
        if shows_traffic {
            self.cover(texel, palette::TRAFFIC, 0.1 + 0.9 * steps / (steps + 40.0));
        } else {
            self.cover(texel, palette::WORN_EARTH, steps * steps / (steps * steps + 2500.0));
        }
    }

    /// Stains the soil round the latest deaths in the killers' colours, so that from afar it shows who is gaining.
    pub fn add_fights(&mut self, recent: &Recent, now: u32) {
        let fresh = recent.incidents().take_while(|incident| now < incident.tick + STAIN_TICKS);
        let deaths = fresh.filter(|incident| matches!(incident.kind, IncidentKind::Death { .. }));
        let latest_first = Vec::from_iter(deaths.take(MOST_STAINS));
        for death in latest_first.into_iter().rev() {
            let IncidentKind::Death { killer, .. } = death.kind else { continue };
            // The stain is dark, so that the killers' own ants stand out on it.
            let colour = palette::blend(palette::EARTH, COLONY_COLOURS[killer], 0.3);
            let freshness = 1.0 - (now - death.tick) as f32 / STAIN_TICKS as f32;
            self.stain(death.cell, STAIN_CELLS, colour, 0.5 * freshness);
        }
    }

    /// Paints a round stain that has `opacity` at its centre, and fades to nothing at its rim.
    #[inline]
    fn stain(&mut self, centre: Cell, radius: i32, colour: Rgb, opacity: f32) {
        if opacity == 0.0 {
            return;
        }
        let offsets = (-radius..=radius).step_by(self.region.stride as usize);
        for south in offsets.clone() {
            for east in offsets.clone() {
                let nearness = 1.0 - (east * east + south * south) as f32 / (radius * radius) as f32;
                if nearness > 0.0
                    && let Some(texel) = self.region.texel(centre.shifted((east, south)))
                {
                    self.cover(texel, colour, (opacity * nearness * nearness).min(1.0));
                }
            }
        }
    }

    /// Each ant moves its texel three eighths of the way to its colony's colour, so that dense streams stand out.
    pub fn add_crowd(&mut self, game: &Match) {
        let region = self.region;
        // The ants lie in several tables, which `for_each` walks more quickly than a `for` loop does.
        game.ants().for_each(|ant| {
            let Some(texel) = region.texel(ant.cell) else { return };
            for (under, over) in self.texels[texel].iter_mut().zip(COLONY_COLOURS[ant.colony()]) {
                *under = ((u16::from(*under) * 5 + u16::from(over) * 3) / 8) as u8;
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

    /// The soil within `area`, smoothly enlarged to so many texels. The region must have a texel for each cell.
    pub fn enlarged(&self, area: Rect, columns: usize, rows: usize) -> Vec<[u8; 4]> {
        let column_blends = blends(area.x_range(), columns, self.region.x, self.region.columns);
        let row_blends = blends(area.y_range(), rows, self.region.y, self.region.rows);
        let mut texels = Vec::with_capacity(columns * rows);
        // Two old rows are first mixed into one, which is then stretched. So each new texel costs only one mix.
        let mut row = Vec::new();
        for down in row_blends {
            let pairs = self.row(down.before).iter().zip(self.row(down.after));
            row.clear();
            row.extend(pairs.map(|(&above, &below)| mixed(above, below, down.share)));
            texels.extend(column_blends.iter().map(|blend| mixed(row[blend.before], row[blend.after], blend.share)));
        }
        texels
    }

    fn row(&self, row: usize) -> &[[u8; 4]] {
        let start = row * self.region.columns;
        &self.texels[start..start + self.region.columns]
    }
}

/// The two old rows or columns that a new one lies between.
struct Blend {
    before: usize,
    after: usize,
    /// The new one lies so many 256ths of the way from `before` to `after`.
    share: u32,
}

/// A blend for each new texel along `span`. The old texels begin at `first_cell`.
fn blends(span: Rangef, new_texels: usize, first_cell: i32, old_texels: usize) -> Vec<Blend> {
    let blend_of = |new_texel: usize| {
        let middle = span.min + span.span() * (new_texel as f32 + 0.5) / new_texels as f32;
        let among_old = (middle - first_cell as f32 - 0.5).clamp(0.0, old_texels as f32 - 1.0);
        let before = among_old as usize;
        Blend { before, after: (before + 1).min(old_texels - 1), share: (among_old.fract() * 256.0) as u32 }
    };
    (0..new_texels).map(blend_of).collect()
}

/// The colour that lies `share` 256ths of the way from one to the other.
///
/// This runs for every pixel, so it mixes two channels in one `u32`. With every other byte masked off, each channel
/// has 16 bits for its product, and the upper byte of those is its result.
#[inline]
fn mixed(from: [u8; 4], to: [u8; 4], share: u32) -> [u8; 4] {
    const LOWER_BYTES: u32 = 0x00ff_00ff;
    const ROUNDING: u32 = 0x0080_0080;
    let weighted = |from: u32, to: u32| (from & LOWER_BYTES) * (256 - share) + (to & LOWER_BYTES) * share + ROUNDING;
    let from = u32::from_ne_bytes(from);
    let to = u32::from_ne_bytes(to);
    let even_channels = (weighted(from, to) >> 8) & LOWER_BYTES;
    let odd_channels = weighted(from >> 8, to >> 8) & !LOWER_BYTES;
    (even_channels | odd_channels).to_ne_bytes()
}
