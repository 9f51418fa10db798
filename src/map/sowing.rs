//! Sows food and points, with some of each near every anthill.

use super::field::{self, ALWAYS, Heights, NEVER, Noise};
use super::ground::Map;
use super::resource::Resource;
use super::walk::{self, Reached};
use crate::basics::chance::Chance;
use crate::basics::grid::{Cell, Grid, Size};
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

fn home_zones(map: &Map, settings: &Settings, turns: &[usize], chance: &Chance) -> Vec<HomeZone> {
    let mut zones = Vec::new();
    for &colony in turns {
        let sites = sites_near(map.nests[colony], map, settings.mound_radius);
        // Where rock or the edge leaves little room, a zone may lie nearer to home.
        let farthest = sites.last().map_or(0, |site| site.steps);
        let least_steps = (*HOME_ZONE_STEPS.start()).min(farthest / 2 + farthest / 4);
        for resource in Resource::ALL {
            let lots = chance.fork(2 * colony as u64 + resource as u64);
            let best =
                sites.iter().min_by_key(|site| (Flaws::of(site, least_steps, &zones), lots.lot(site.cell.key())));
            if let Some(site) = best {
                zones.push(HomeZone { heart: site.cell, resource });
            }
        }
    }
    zones
}

/// What speaks against a site for a home zone. Sites are compared field by field, so the worst flaw comes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Flaws {
    is_taken: bool,
    is_too_near_home: bool,
    is_crowded: bool,
}

impl Flaws {
    fn of(site: &Reached, least_steps: u32, zones: &[HomeZone]) -> Self {
        Self {
            is_taken: zones.iter().any(|zone| zone.heart == site.cell),
            is_too_near_home: site.steps < least_steps,
            is_crowded: zones.iter().any(|zone| zone.heart.within(3 * HOME_ZONE_RADIUS, site.cell)),
        }
    }
}

/// The cells off all mounds that the colony at `nest` can walk to for a home zone, nearest first.
fn sites_near(nest: Cell, map: &Map, mound_radius: u32) -> Vec<Reached> {
    let is_rivals_mound = |cell| {
        let mut rivals = map.nests.iter().filter(|&&other| other != nest);
        rivals.any(|rival| {
            rival.within(mound_radius, cell) && rival.distance_squared(cell) <= nest.distance_squared(cell)
        })
    };
    let mut sites = walk::within_steps(nest, *HOME_ZONE_STEPS.end(), |cell| !map.rock[cell] && !is_rivals_mound(cell));
    sites.retain(|site| !map.nests.iter().any(|any_nest| any_nest.within(mound_radius, site.cell)));
    sites
}

/// How much each cell wants to be among the `count` that get resources.
fn fertility(map: &Map, settings: &Settings, home_zones: &[HomeZone], count: usize, chance: &mut Chance) -> Heights {
    let size = map.size();
    let mut heights = Grid::filled(size, NEVER);
    match settings.layout {
        Layout::Zones => {
            let noise = Noise::new(size, 52.0, 3, chance);
            for y in 0..size.height as i32 {
                let levels = noise.row(y);
                fill_open_cells(heights.row_mut(y), map.rock.row(y), |x| field::height(levels[x] * 0.9));
            }
            raise_home_zones(&mut heights, home_zones, count);
        }
        Layout::Scattered => {
            for y in 0..size.height as i32 {
                fill_open_cells(heights.row_mut(y), map.rock.row(y), |_| random_height(chance));
            }
        }
    }
    for cell in map.nests.iter().flat_map(|&nest| size.disc(nest, settings.mound_radius)) {
        heights[cell] = NEVER;
    }
    for zone in home_zones {
        heights[zone.heart] = ALWAYS;
    }
    heights
}

fn fill_open_cells(row: &mut [u16], rocks: &[bool], mut height_at: impl FnMut(usize) -> u16) {
    for (x, (height, &is_rock)) in row.iter_mut().zip(rocks).enumerate() {
        if !is_rock {
            *height = height_at(x);
        }
    }
}

/// Any height between [`NEVER`] and [`ALWAYS`].
fn random_height(chance: &mut Chance) -> u16 {
    1 + chance.below(u32::from(ALWAYS) - 1) as u16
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
    let cells = cells as u64;
    let least = settings.cell_min.max(1);
    let levels = u64::from(settings.cell_max.saturating_sub(least)) + 1;
    // Each rank stands for an equal slice of the levels, and gets the one in the middle of its slice.
    (0..cells).map(move |rank| least + ((2 * rank + 1) * levels / (2 * cells)) as u32)
}

/// Converts points to food until the map has its share of it.
fn turn_some_to_food(map: &mut Map, settings: &Settings, home_zones: &[HomeZone], cells: &[Cell], chance: &mut Chance) {
    let total: u64 = cells.iter().map(|&cell| u64::from(map.stock[cell][Resource::Points as usize])).sum();
    let mut owed = (total as f64 / (1.0 + settings.points_per_food)).round() as u64;
    let order = order_of_conversion(map.size(), settings.layout, home_zones, cells, chance);
    let mut convert = |cell: Cell, most: u32| {
        let keeps_a_point = home_zones.iter().any(|zone| zone.heart == cell && zone.resource == Resource::Points);
        let [food, points] = &mut map.stock[cell];
        let spare = if keeps_a_point { points.saturating_sub(1) } else { *points };
        let units = u64::from(spare.min(most)).min(owed) as u32;
        *food += units;
        *points -= units;
        owed -= u64::from(units);
    };
    // Every colony gets a crumb before any gets more.
    for zone in home_zones.iter().filter(|zone| zone.resource == Resource::Food) {
        convert(zone.heart, 1);
    }
    for cell in order {
        convert(cell, u32::MAX);
    }
}

/// The home zones for food come first and those for points last. The rest come in random order, zone by zone.
fn order_of_conversion(
    size: Size,
    layout: Layout,
    home_zones: &[HomeZone],
    cells: &[Cell],
    chance: &mut Chance,
) -> impl Iterator<Item = Cell> + use<> {
    let mut remaining = Grid::filled(size, false);
    for &cell in cells {
        remaining[cell] = true;
    }
    let mut home_food = Vec::new();
    let mut home_points = Vec::new();
    let radius = if layout == Layout::Zones { HOME_ZONE_RADIUS + 2 } else { 0 };
    // Home zones are taken ring by ring, so that every colony is served alike when there is too little for all.
    for ring in 0..=radius {
        for zone in home_zones {
            for cell in size.disc(zone.heart, ring) {
                if !remaining[cell] {
                    continue;
                }
                remaining[cell] = false;
                match zone.resource {
                    Resource::Food => home_food.push(cell),
                    Resource::Points => home_points.push(cell),
                }
            }
        }
    }
    let mut zones = if layout == Layout::Zones { walk::take_patches(&mut remaining, cells) } else { Vec::new() };
    chance.shuffle(&mut zones);
    let mut singles: Vec<Cell> = cells.iter().copied().filter(|&cell| remaining[cell]).collect();
    chance.shuffle(&mut singles);
    home_food.into_iter().chain(zones.into_iter().flatten()).chain(singles).chain(home_points.into_iter().rev())
}
