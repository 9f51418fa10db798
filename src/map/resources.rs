//! Sows food and points, with some of each near every anthill.

use super::field::{self, ALWAYS, Heights, NEVER, Noise};
use super::{Map, Resource, walk};
use crate::basics::chance::Chance;
use crate::basics::grid::{Cell, Grid};
use crate::settings::{Layout, Settings};

/// How far from its anthill the heart of a home zone lies, in steps. The rules promise 60.
const HOME_ZONE_STEPS: std::ops::RangeInclusive<u32> = 34..=46;
const HOME_ZONE_RADIUS: u32 = 11;

/// The heart of a zone that one colony is sure to reach.
struct HomeZone {
    heart: Cell,
    resource: Resource,
}

/// The colonies are served in the order of `turns`.
pub fn sow(map: &mut Map, settings: &Settings, turns: &[usize], chance: &mut Chance) {
    if settings.cell_max == 0 {
        return;
    }
    let count = field::share_of(map.size(), settings.resource_share);
    let home_zones = home_zones(map, settings, turns, chance);
    let heights = fertility(map, settings, &home_zones, count, chance);
    let cells = field::highest(&heights, count);
    fill_with_points(map, settings, &heights, &cells, chance);
    turn_some_to_food(map, settings, &home_zones, &cells, chance);
}

fn home_zones(map: &Map, settings: &Settings, turns: &[usize], chance: &mut Chance) -> Vec<HomeZone> {
    let on_mound = |nest: &Cell, cell| nest.within(settings.mound_radius, cell);
    let mut zones: Vec<HomeZone> = Vec::new();
    for &colony in turns {
        let nest = map.nests[colony];
        let passable = |cell| {
            let nearer_rival =
                |other: &Cell| *other != nest && other.distance_squared(cell) <= nest.distance_squared(cell);
            !map.rock[cell] && !map.nests.iter().any(|other| on_mound(other, cell) && nearer_rival(other))
        };
        let mut sites = walk::within_steps(nest, *HOME_ZONE_STEPS.end(), passable);
        sites.retain(|&(cell, _)| !map.nests.iter().any(|nest| on_mound(nest, cell)));
        let farthest = sites.last().map_or(0, |&(_, steps)| steps);
        let least = (*HOME_ZONE_STEPS.start()).min(farthest / 2 + farthest / 4);
        for resource in Resource::ALL {
            let flaws = |&(cell, steps): &(Cell, u32)| {
                let crowded = |radius| zones.iter().any(|zone| zone.heart.within(radius, cell));
                (crowded(0), steps < least, crowded(3 * HOME_ZONE_RADIUS))
            };
            let lots = chance.fork(2 * colony as u64 + resource as u64);
            if let Some(&(heart, _)) = sites.iter().min_by_key(|site| (flaws(site), lots.lot(site.0.key()))) {
                zones.push(HomeZone { heart, resource });
            }
        }
    }
    zones
}

fn fertility(map: &Map, settings: &Settings, home_zones: &[HomeZone], count: usize, chance: &mut Chance) -> Heights {
    let size = map.size();
    let mut heights = Grid::filled(size, NEVER);
    let zones = (settings.layout == Layout::Zones).then(|| Noise::new(size, 52.0, 3, chance));
    for y in 0..size.height as i32 {
        let levels = zones.as_ref().map(|noise| noise.row(y));
        for (x, (height, &rock)) in heights.row_mut(y).iter_mut().zip(map.rock.row(y)).enumerate() {
            if !rock {
                *height = match &levels {
                    Some(levels) => field::height(levels[x] * 0.9),
                    None => 1 + chance.below(u32::from(ALWAYS) - 1) as u16,
                };
            }
        }
    }
    if zones.is_some() {
        raise_home_zones(&mut heights, home_zones, count);
    }
    for cell in map.nests.iter().flat_map(|&nest| size.disc(nest, settings.mound_radius)) {
        heights[cell] = NEVER;
    }
    for zone in home_zones {
        heights[zone.heart] = ALWAYS;
    }
    heights
}

/// Lifts a hill through the level at which zones begin, keeping some of the noise for a ragged edge.
fn raise_home_zones(heights: &mut Heights, home_zones: &[HomeZone], count: usize) {
    const PEAK: i64 = 9000;
    let shore = field::highest(heights, count).into_iter().map(|cell| heights[cell]).min().unwrap_or(ALWAYS);
    let radius = HOME_ZONE_RADIUS.min(heights.size().shorter_side() / 12).max(1);
    for zone in home_zones {
        let at_heart = i64::from(heights[zone.heart]);
        for cell in heights.size().disc(zone.heart, 2 * radius) {
            let old = i64::from(heights[cell]);
            let slope = PEAK * 3 / 2 * i64::from(zone.heart.distance_squared(cell)) / i64::from(radius * radius);
            let hill = i64::from(shore) + PEAK - slope + (old - at_heart) / 2;
            if heights[cell] != NEVER {
                heights[cell] = hill.clamp(old, i64::from(ALWAYS - 1)) as u16;
            }
        }
    }
}

/// In zones a cell's riches follow its rank by height, which puts the most at each heart.
fn fill_with_points(map: &mut Map, settings: &Settings, heights: &Heights, cells: &[Cell], chance: &mut Chance) {
    let mut ranked = cells.to_vec();
    match settings.layout {
        Layout::Zones => ranked.sort_by_cached_key(|&cell| heights[cell]),
        Layout::Scattered => chance.shuffle(&mut ranked),
    }
    for (&cell, units) in ranked.iter().zip(rising_riches(settings, ranked.len())) {
        map.stock[cell] = [0, units];
    }
}

/// The units of so many cells, evenly spread from the poorest to the richest.
pub fn rising_riches(settings: &Settings, cells: usize) -> impl Iterator<Item = u32> {
    let (least, cells) = (settings.cell_min.max(1), cells as u64);
    let levels = u64::from(settings.cell_max.saturating_sub(least)) + 1;
    (0..cells).map(move |rank| least + ((2 * rank + 1) * levels / (2 * cells)) as u32)
}

/// Converts whole zones, in random order, until the map has its share of food.
fn turn_some_to_food(map: &mut Map, settings: &Settings, home_zones: &[HomeZone], cells: &[Cell], chance: &mut Chance) {
    let total: u64 = cells.iter().map(|&cell| u64::from(map.stock[cell][1])).sum();
    let mut owed = (total as f64 / (1.0 + settings.points_per_food)).round() as u64;

    let mut remaining = Grid::filled(map.size(), false);
    cells.iter().for_each(|&cell| remaining[cell] = true);
    let mut near_home = [Vec::new(), Vec::new()];
    let radius = if settings.layout == Layout::Zones { HOME_ZONE_RADIUS + 2 } else { 0 };
    // Ring by ring, so that every colony's zone is served alike when there is too little for all.
    for (ring, zone) in (0..=radius).flat_map(|ring| home_zones.iter().map(move |zone| (ring, zone))) {
        let fresh = map.size().disc(zone.heart, ring).filter(|&cell| std::mem::take(&mut remaining[cell]));
        near_home[zone.resource as usize].extend(fresh);
    }
    let mut zones: Vec<Vec<Cell>> = match settings.layout {
        Layout::Zones => {
            cells.iter().map(|&cell| walk::take_patch(&mut remaining, cell)).filter(|zone| !zone.is_empty()).collect()
        }
        Layout::Scattered => Vec::new(),
    };
    chance.shuffle(&mut zones);
    let mut singles: Vec<Cell> = cells.iter().copied().filter(|&cell| remaining[cell]).collect();
    chance.shuffle(&mut singles);

    let mut convert = |cell: Cell, most: u32| {
        let keeps_a_point = home_zones.iter().any(|zone| zone.heart == cell && zone.resource == Resource::Points);
        let [food, points] = &mut map.stock[cell];
        let units = u64::from(points.saturating_sub(keeps_a_point.into()).min(most)).min(owed) as u32;
        (*food, *points, owed) = (*food + units, *points - units, owed - u64::from(units));
    };
    for zone in home_zones.iter().filter(|zone| zone.resource == Resource::Food) {
        convert(zone.heart, 1);
    }
    let [near_food, near_points] = near_home;
    for cell in
        near_food.into_iter().chain(zones.into_iter().flatten()).chain(singles).chain(near_points.into_iter().rev())
    {
        convert(cell, u32::MAX);
    }
}
