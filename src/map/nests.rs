//! Places anthills at random, as near to the wanted spacing as a bounded search gets.

use super::ground::Map;
use super::walk;
use crate::basics::chance::Chance;
use crate::basics::error::{Error, Result};
use crate::basics::format::counted;
use crate::basics::grid::{Cell, Size};
use crate::settings::Settings;

const LAYOUT_TRIES: usize = 60;
const SITE_TRIES: usize = 400;
/// So many sites of a given map are looked at for a bare mound.
const BARE_SITES_SOUGHT: usize = 20_000;
/// With fewer bare sites than this for each colony, the spacing would have too little choice.
const BARE_SITES_PER_COLONY: usize = 4;

/// Places anthills on a map whose rock and resources are yet to come.
pub fn on_open_ground(settings: &Settings, chance: &mut Chance) -> Vec<Cell> {
    let size = settings.size();
    let spacing = Spacing::new(settings, size);
    let roomy_margin = (size.shorter_side() / 8).max(settings.mound_radius).min(size.shorter_side() / 4);
    let mut best = spacing.search(|chance| random_cell(size, roomy_margin, chance), chance);
    // The distance from the edge gives way before the spacing does.
    for margin in [settings.mound_radius.min(roomy_margin), 0] {
        if best.miss == 0 {
            break;
        }
        let layout = spacing.search(|chance| random_cell(size, margin, chance), chance);
        if layout.miss < best.miss {
            best = layout;
        }
    }
    best.nests
}

/// A cell that is at least `margin` cells from every edge.
fn random_cell(size: Size, margin: u32, chance: &mut Chance) -> Cell {
    let margin = margin as i32;
    let x = chance.between(margin, size.width as i32 - 1 - margin);
    let y = chance.between(margin, size.height as i32 - 1 - margin);
    Cell::new(x, y)
}

/// Places anthills in the largest open region, where all can reach each other, and on bare mounds if there are enough.
pub fn on_given_ground(map: &Map, settings: &Settings, chance: &mut Chance) -> Result<Vec<Cell>> {
    let colonies = settings.colonies as usize;
    let mut sites = largest_open_region(map);
    if sites.len() < colonies {
        sites = map.size().cells().filter(|&cell| !map.rock[cell]).collect();
    }
    if sites.len() < colonies {
        return Err(Error::bad_input(format!(
            "its {} can't hold {colonies} anthills; lower `match.colonies`, or give `N` lines",
            counted(sites.len() as u64, "open cell")
        )));
    }
    chance.shuffle(&mut sites);
    let is_bare = |&site: &Cell| {
        map.size().disc(site, settings.mound_radius).all(|cell| !map.rock[cell] && map.stock[cell] == [0; 2])
    };
    let bare: Vec<Cell> = sites.iter().copied().take(BARE_SITES_SOUGHT).filter(is_bare).collect();
    let sites = if bare.len() >= BARE_SITES_PER_COLONY * colonies { bare } else { sites };
    let layout = Spacing::new(settings, map.size()).search(|chance| chance.pick(&sites).unwrap_or_default(), chance);
    Ok(layout.nests)
}

fn largest_open_region(map: &Map) -> Vec<Cell> {
    let mut open = map.rock.map(|rock| !rock);
    let mut largest = Vec::new();
    for cell in map.size().cells() {
        let region = walk::take_patch(&mut open, cell);
        if region.len() >= largest.len() {
            largest = region;
        }
    }
    largest
}

struct Layout {
    nests: Vec<Cell>,
    /// By how much the spacing is missed; 0 when it is met.
    miss: u64,
}

struct Spacing {
    colonies: usize,
    least: f64,
    most: f64,
}

impl Spacing {
    fn new(settings: &Settings, size: Size) -> Self {
        let side = f64::from(size.shorter_side());
        Self {
            colonies: settings.colonies as usize,
            least: settings.spacing_min * side,
            most: settings.spacing_max * side,
        }
    }

    /// `site` proposes places. The result is shuffled, as the first placed tends to lie in the middle.
    fn search(&self, site: impl Fn(&mut Chance) -> Cell, chance: &mut Chance) -> Layout {
        let mut best = Layout { nests: Vec::new(), miss: u64::MAX };
        for _ in 0..LAYOUT_TRIES {
            let layout = self.try_layout(&site, chance);
            if layout.miss < best.miss {
                best = layout;
            }
            if best.miss == 0 {
                break;
            }
        }
        chance.shuffle(&mut best.nests);
        best
    }

    fn try_layout(&self, site: &impl Fn(&mut Chance) -> Cell, chance: &mut Chance) -> Layout {
        let mut layout = Layout { nests: vec![site(chance)], miss: 0 };
        while layout.nests.len() < self.colonies {
            let mut best = Cell::default();
            let mut least_miss = u64::MAX;
            for _ in 0..SITE_TRIES {
                let cell = site(chance);
                let miss = self.miss(&layout.nests, cell);
                if miss < least_miss {
                    best = cell;
                    least_miss = miss;
                }
                if miss == 0 {
                    break;
                }
            }
            layout.miss += least_miss;
            layout.nests.push(best);
        }
        layout
    }

    /// By how much an anthill at `cell` would miss the spacing to those that are `placed`.
    fn miss(&self, placed: &[Cell], cell: Cell) -> u64 {
        const SAME_CELL: u64 = 1 << 56;
        if placed.contains(&cell) {
            return SAME_CELL;
        }
        let distances = placed.iter().map(|&nest| f64::from(nest.distance_squared(cell)).sqrt());
        let nearest = distances.clone().fold(f64::MAX, f64::min);
        // Up to three anthills can all be neighbours. Among more, only the nearest has to be.
        let farthest_neighbour = if self.colonies <= 3 { distances.fold(0.0, f64::max) } else { nearest };
        let miss = (self.least - nearest).max(0.0) + (farthest_neighbour - self.most).max(0.0);
        // The miss is squared, so that several anthills give way a little rather than one a lot.
        (miss * miss * 1000.0).ceil() as u64
    }
}
