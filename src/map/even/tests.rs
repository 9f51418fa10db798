//! Even maps are judged by walking.

use std::collections::BTreeSet;

use crate::basics::chance::{Chance, Stream};
use crate::basics::grid::Cell;
use crate::map::{Map, Resource, walk};
use crate::play::presets::{ARENA, FRONTIER};
use crate::settings::Settings;

/// The steps within which a colony finds each of `shares` of its due of `resource`.
fn steps_to_shares(map: &Map, nest: Cell, resource: Resource, shares: [f64; 3]) -> [u32; 3] {
    let units = |cell: Cell| f64::from(map.stock[cell][resource as usize]);
    let due = map.size().cells().map(units).sum::<f64>() / map.nests.len() as f64;
    let reached = walk::within_steps(nest, map.size().shorter_side(), |cell| !map.rock[cell]);
    shares.map(|share| {
        let mut missing = due * share;
        for place in &reached {
            missing -= units(place.cell);
            if missing <= 0.0 {
                return place.steps;
            }
        }
        panic!("{share} of the due is out of reach");
    })
}

#[test]
fn every_colony_walks_about_as_far_for_the_same_food_and_points() {
    for (seed, colonies, width, height) in (2..=8).flat_map(|n| [(n, n, 500, 500), (10 + n, n, 300, 220)]) {
        let map = Map::generate(&Settings { colonies, width, height, ..ARENA.settings() }, seed.into());
        for resource in Resource::ALL {
            let walks =
                Vec::from_iter(map.nests.iter().map(|&nest| steps_to_shares(&map, nest, resource, [0.02, 0.4, 0.9])));
            for share in 0..3 {
                let steps = BTreeSet::from_iter(walks.iter().map(|walk| walk[share]));
                let least = *steps.first().unwrap();
                let most = *steps.last().unwrap();
                assert!(most <= least + least / 8 + 8, "seed {seed}, {resource:?}: {walks:?}");
            }
        }
    }
}

#[test]
fn every_colony_has_about_as_much_rock_round_it() {
    for seed in 0..4 {
        let map = Map::generate(&ARENA.settings(), seed);
        let rocks = |&nest: &Cell| map.size().disc(nest, 120).filter(|&cell| map.rock[cell]).count();
        let counts = BTreeSet::from_iter(map.nests.iter().map(rocks));
        assert!(counts.last().unwrap() * 3 < counts.first().unwrap() * 4, "seed {seed}: {counts:?}");
    }
}

#[test]
fn in_the_arena_food_lies_near_home_and_many_points_beyond_the_queens_call() {
    for seed in 0..4 {
        let settings = ARENA.settings();
        let mut within_call = 0;
        let mut beyond_call = 0;
        let map = Map::generate(&settings, seed);
        for (cell, [_, points]) in map.stocked_cells() {
            if map.nests.iter().any(|nest| nest.within(settings.queen_radius, cell)) {
                within_call += points;
            } else {
                beyond_call += points;
            }
        }
        assert!(beyond_call * 2 > within_call, "seed {seed}: {beyond_call} against {within_call}");
        assert!(map.nests.iter().all(|&nest| steps_to_shares(&map, nest, Resource::Food, [0.1; 3])[0] < 40));
    }
}

#[test]
fn each_seed_gives_another_map_which_never_changes() {
    use sha2::Digest;
    let stored = include_str!("../../../tests/fixtures/release-2/even-maps.txt");
    let hash = |(seed, colonies): (u64, u32)| {
        let text = Map::generate(&Settings { colonies, width: 260, height: 200, ..ARENA.settings() }, seed).to_text();
        format!("{colonies} {:02x?}\n", &sha2::Sha256::digest(text)[..6])
    };
    let hashes: Vec<String> = (0..).zip([1, 2, 3, 3, 4, 5, 6, 7, 8]).map(hash).collect();
    assert_eq!(BTreeSet::from_iter(&hashes).len(), hashes.len());
    assert_eq!(hashes.concat(), stored);
}

#[test]
fn on_a_varied_map_too_every_colony_walks_about_as_far_and_has_both_resources_near() {
    for (seed, colonies) in (0..14).zip([3, 3, 2, 3, 4, 3, 6].into_iter().cycle()) {
        let map = Map::generate(&Settings { colonies, ..FRONTIER.settings() }, seed);
        for resource in Resource::ALL {
            let walks =
                Vec::from_iter(map.nests.iter().map(|&nest| steps_to_shares(&map, nest, resource, [0.01, 0.4, 0.9])));
            assert!(walks.iter().all(|walk| walk[0] <= 60), "seed {seed}, {resource:?}: {walks:?}");
            for share in 0..3 {
                let steps = BTreeSet::from_iter(walks.iter().map(|walk| walk[share]));
                let least = *steps.first().unwrap();
                let most = *steps.last().unwrap();
                assert!(most <= least + least / 4 + 8, "seed {seed}, {resource:?}: {walks:?}");
            }
        }
    }
}

#[test]
fn varied_maps_differ_in_their_heaps_and_do_not_point_at_a_rival() {
    let mut counts = BTreeSet::new();
    let mut sides = BTreeSet::new();
    for seed in 0..12 {
        let outline = super::varied::outline(&FRONTIER.settings(), &mut Chance::new(seed, Stream::Map));
        counts.insert(outline.heaps.len());
        let nest = outline.nests[0];
        let rival = outline.nests[1];
        let nearest = outline.heaps.iter().min_by_key(|heap| heap.heart.distance_squared(nest)).unwrap();
        let (east, south) = nest.offset_to(nearest.heart);
        let (rival_east, rival_south) = nest.offset_to(rival);
        sides.insert((east * rival_east + south * rival_south > 0, east * rival_south - south * rival_east > 0));
    }
    assert!(counts.len() >= 5, "{counts:?}");
    assert_eq!(sides.len(), 4, "the nearest heap lies on every side of the way to a rival");
}
