//! Places anthills at random, as near to the wanted spacing as a bounded search gets.

use super::{Map, walk};
use crate::basics::chance::Chance;
use crate::basics::error::{Error, Result};
use crate::basics::format::counted;
use crate::basics::grid::{Cell, Size};
use crate::settings::Settings;

const LAYOUT_TRIES: usize = 60;
const SITE_TRIES: usize = 400;

/// For a map whose rock and resources are yet to come.
pub fn on_open_ground(settings: &Settings, chance: &mut Chance) -> Vec<Cell> {
    let size = settings.size();
    let roomy = (size.shorter_side() / 8).max(settings.mound_radius).min(size.shorter_side() / 4);
    let spacing = Spacing::new(settings, size);
    // The distance from the edge gives way before the spacing does.
    let mut best: Option<Layout> = None;
    for margin in [roomy, settings.mound_radius.min(roomy), 0] {
        let margin = margin as i32;
        let site = |chance: &mut Chance| {
            let [x, y] = [size.width, size.height].map(|side| chance.between(margin, side as i32 - 1 - margin));
            Cell::new(x, y)
        };
        let layout = spacing.search(site, chance);
        if best.as_ref().is_none_or(|best| layout.miss < best.miss) {
            best = Some(layout);
        }
        if best.as_ref().is_some_and(|best| best.miss == 0) {
            break;
        }
    }
    best.map(|layout| layout.nests).unwrap_or_default()
}

/// In the largest open region, where all can reach each other, and on bare mounds where there are any.
pub fn on_given_ground(map: &Map, settings: &Settings, chance: &mut Chance) -> Result<Vec<Cell>> {
    const BARE_SITES_SOUGHT: usize = 20_000;
    let colonies = settings.colonies as usize;
    let mut open = map.rock.map(|rock| !rock);
    let region = map.size().cells().map(|cell| walk::take_patch(&mut open, cell)).max_by_key(Vec::len);
    let mut sites = region
        .filter(|region| region.len() >= colonies)
        .unwrap_or_else(|| map.size().cells().filter(|&cell| !map.rock[cell]).collect());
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
    let sites = if bare.len() >= 4 * colonies { bare } else { sites };
    Ok(Spacing::new(settings, map.size()).search(|chance| chance.pick(&sites).unwrap_or_default(), chance).nests)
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
            let mut best = (u64::MAX, Cell::default());
            for _ in 0..SITE_TRIES {
                let cell = site(chance);
                let miss = self.miss(&layout.nests, cell);
                if miss < best.0 {
                    best = (miss, cell);
                }
                if miss == 0 {
                    break;
                }
            }
            layout.miss += best.0;
            layout.nests.push(best.1);
        }
        layout
    }

    fn miss(&self, placed: &[Cell], cell: Cell) -> u64 {
        const SAME_CELL: u64 = 1 << 56;
        if placed.contains(&cell) {
            return SAME_CELL;
        }
        let distances = placed.iter().map(|&nest| f64::from(nest.distance_squared(cell)).sqrt());
        let nearest = distances.clone().fold(f64::MAX, f64::min);
        let limited = if self.colonies <= 3 { distances.fold(0.0, f64::max) } else { nearest };
        let miss = (self.least - nearest).max(0.0) + (limited - self.most).max(0.0);
        // Squared, so that several anthills give way a little rather than one a lot.
        (miss * miss * 1000.0).ceil() as u64
    }
}
