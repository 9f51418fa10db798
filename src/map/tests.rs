//! What a generated map promises.

use std::collections::VecDeque;

use proptest::prelude::*;

use super::*;
use crate::basics::grid::{Cell, Direction, Grid};
use crate::battle::tests::audit::{cases, small_settings};
use crate::battle::tests::settings;
use crate::settings::{Layout, Settings};

/// The steps from `start` to every cell, or `u32::MAX`.
fn steps_from(map: &Map, start: Cell, open: impl Fn(Cell) -> bool) -> Grid<u32> {
    let mut steps = Grid::filled(map.size(), u32::MAX);
    steps[start] = 0;
    let mut queue = VecDeque::from([start]);
    while let Some(cell) = queue.pop_front() {
        for next in Direction::ALL.map(|way| cell.step(way)) {
            if !map.rock[next] && steps[next] == u32::MAX && open(next) {
                steps[next] = steps[cell] + 1;
                queue.push_back(next);
            }
        }
    }
    steps
}

fn totals(map: &Map) -> [f64; 2] {
    [0, 1].map(|kind| map.stocked_cells().map(|(_, stock)| f64::from(stock[kind])).sum())
}

/// What no lack of room excuses.
fn assert_sound(map: &Map, settings: &Settings) {
    assert_eq!((map.size(), map.nests.len()), (settings.size(), settings.colonies as usize));
    let steps = steps_from(map, map.nests[0], |_| true);
    for (colony, &nest) in map.nests.iter().enumerate() {
        assert!(map.size().contains(nest) && !map.nests[..colony].contains(&nest));
        assert!(steps[nest] < u32::MAX, "anthill {colony} is cut off");
        assert!(map.size().disc(nest, settings.mound_radius).all(|cell| !map.rock[cell] && map.stock[cell] == [0, 0]));
    }
    for (cell, [food, points]) in map.stocked_cells() {
        assert!(!map.rock[cell] && (settings.cell_min..=settings.cell_max).contains(&(food + points)));
    }
    let [food, points] = totals(map);
    // The heaps of an even map are equal, so each kind is rounded to a multiple of the colonies.
    let cells_of = |kind: usize| map.stocked_cells().filter(|(_, stock)| stock[kind] > 0).count();
    let is_coarse =
        settings.starts == crate::settings::Starts::Even && cells_of(0).min(cells_of(1)) < 50 * map.nests.len().max(2);
    if food.min(points) >= 100.0 && !is_coarse {
        assert!((points / food / settings.points_per_food - 1.0).abs() <= 0.05, "{points} points to {food} food");
    }
}

/// What is promised where there is room.
fn assert_complete(map: &Map, settings: &Settings) {
    let is_share = |count: usize, share: f64| (count as f64 - share * map.size().area() as f64).abs() <= 1.0;
    assert!(is_share(map.rocks().count(), settings.rock_share));
    assert!(is_share(map.stocked_cells().count(), settings.resource_share));
    let side = f64::from(map.size().shorter_side());
    for &nest in &map.nests {
        let rivals = || map.nests.iter().copied().filter(|&other| other != nest);
        let mut gaps: Vec<f64> = rivals().map(|other| f64::from(nest.distance_squared(other)).sqrt() / side).collect();
        gaps.sort_by(f64::total_cmp);
        for gap in gaps.iter().take(if settings.colonies <= 3 { 2 } else { 1 }) {
            assert!((settings.spacing_min - 1e-9..=settings.spacing_max + 1e-9).contains(gap), "{gaps:?}");
        }
        let steps = steps_from(map, nest, |cell| !rivals().any(|rival| rival.within(settings.mound_radius, cell)));
        for kind in [0, 1] {
            let near = map.stocked_cells().any(|(cell, stock)| stock[kind] > 0 && steps[cell] <= 60);
            assert!(near, "no {:?} near {nest:?}", Resource::ALL[kind]);
        }
        for rival in rivals() {
            let door = map.size().disc(rival, settings.mound_radius + 1).any(|cell| steps[cell] < u32::MAX);
            assert!(door, "no way from {nest:?} to the mound of {rival:?}");
        }
    }
}

fn roomy_settings() -> impl Strategy<Value = Settings> {
    let ground = (100..220_u32, 100..220_u32, 1..=8_u32, 0.0..=0.4, 0..=6_u32, 0.15..0.25);
    let riches = (any::<bool>(), 0.01..0.45, 0..10_u32, 20..=1000_u32, prop_oneof![0.1..5.0, 0.1..100.0]);
    (ground, riches).prop_map(|(ground, riches)| {
        let (width, height, colonies, rock_share, mound_radius, spacing_min) = ground;
        let (scattered, resource_share, cell_min, cell_max, points_per_food) = riches;
        let layout = if scattered { Layout::Scattered } else { Layout::Zones };
        let ground = Settings { width, height, colonies, rock_share, mound_radius, spacing_min, ..Settings::default() };
        Settings { layout, resource_share, cell_min, cell_max, points_per_food, spacing_max: 0.4, ..ground }
    })
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn with_room_every_promise_is_kept(settings in roomy_settings(), seed: u64) {
        let map = Map::generate(&settings, seed);
        assert_sound(&map, &settings);
        assert_complete(&map, &settings);
    }

    #[test]
    fn without_room_the_map_is_still_sound(settings in small_settings(), seed: u64) {
        assert_sound(&Map::generate(&settings, seed), &settings);
    }
}

#[test]
fn the_default_map_keeps_every_promise_for_the_least_and_greatest_seeds() {
    for seed in [0, 1, u32::MAX.into(), u64::MAX] {
        let map = Map::generate(&Settings::default(), seed);
        assert_sound(&map, &Settings::default());
        assert_complete(&map, &Settings::default());
    }
}

#[test]
fn the_most_awkward_settings_still_give_a_sound_map() {
    for awkward in [
        "map.mound_radius=16 map.resource_share=1 map.rock_share=0.4",
        "map.spacing_min=0 map.spacing_max=0",
        "map.spacing_min=1.5 map.spacing_max=1.5 map.rock_share=0.4 map.mound_radius=0",
        "map.width=4096 map.rock_share=0.4",
        "map.height=4096 map.cell_max=1 map.points_per_food=0.1",
        "map.cell_min=1000 map.cell_max=1000 map.resource_share=0.004",
    ] {
        let settings = settings(&format!("map.width=16 map.height=16 match.colonies=8 {awkward}"));
        assert_sound(&Map::generate(&settings, 3), &settings);
    }
}

#[test]
fn shares_of_zero_give_a_bare_map() {
    for nothing in ["map.resource_share=0", "map.cell_max=0"] {
        let map = Map::generate(&settings(&format!("map.width=64 map.height=64 map.rock_share=0 {nothing}")), 1);
        assert_eq!((map.rocks().count(), map.stocked_cells().count()), (0, 0));
    }
}

#[test]
fn a_seed_gives_one_map_and_another_seed_another() {
    let map = |seed| Map::generate(&settings("map.width=64 map.height=48"), seed);
    assert!(map(1) == map(1));
    assert!(map(1) != map(2) && map(1) != map(1 + (1 << 32)));
}

#[test]
fn rock_and_zones_lie_in_patches_richest_inside_but_scattered_resources_do_not() {
    let inside = |cell: Cell, is: &dyn Fn(Cell) -> bool| Direction::ALL.iter().all(|&way| is(cell.step(way)));
    let stock_inside_and_on_the_rim = |map: &Map| -> (Vec<_>, Vec<_>) {
        map.stocked_cells().partition(|&(cell, _)| inside(cell, &|cell| map.stock[cell] != [0, 0]))
    };
    let mean = |cells: &[(Cell, Stock)]| cells.iter().flat_map(|(_, stock)| stock).sum::<u32>() / cells.len() as u32;
    let zones = Map::generate(&Settings::default(), 1);
    assert!(zones.rocks().filter(|&cell| inside(cell, &|cell| zones.rock[cell])).count() * 3 > zones.rocks().count());
    let (hearts, rims) = stock_inside_and_on_the_rim(&zones);
    assert!(hearts.len() > rims.len() && mean(&hearts) > 2 * mean(&rims));
    let (hearts, rims) = stock_inside_and_on_the_rim(&Map::generate(&settings("map.layout=scattered"), 1));
    assert!(hearts.len() * 100 < rims.len());
}

#[test]
fn no_seat_is_likelier_to_lie_in_the_middle() {
    let settings = settings("map.width=48 map.height=48 match.colonies=4 map.rock_share=0 map.cell_max=0");
    crate::battle::tests::assert_odds([1; 4], |seed| {
        let nests = Map::generate(&settings, seed).nests;
        let remoteness = |nest: Cell| nests.iter().map(|&other| nest.distance_squared(other)).sum::<u32>();
        (0..4).min_by_key(|&seat| (remoteness(nests[seat]), nests[seat])).unwrap()
    });
}

#[test]
fn no_seat_is_likelier_to_get_the_nearest_food_or_the_most() {
    for crowded in ["map.width=150 map.height=150", "map.width=40 map.height=40 map.points_per_food=60"] {
        let settings = settings(crowded);
        let maps: Vec<Map> = (0..300).map(|seed| Map::generate(&settings, seed)).collect();
        crate::battle::tests::assert_odds([1; 3], |seed| {
            let map = &maps[seed as usize];
            let wealth = |nest: Cell| -> u32 {
                map.stocked_cells().map(|(cell, [food, _])| food * 100_000 / (100 + nest.distance_squared(cell))).sum()
            };
            (0..3).max_by_key(|&seat| (wealth(map.nests[seat]), map.nests[seat])).unwrap()
        });
    }
}
