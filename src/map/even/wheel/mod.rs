//! The plan of a wheel: food and a few points at home, and the riches in the centre and on the borders.

mod landmarks;

use super::heaps::{self, Heap, Wall};
use super::outline::{Grain, Outline};
use crate::basics::chance::Chance;
use crate::map::resource::Resource::{Food, Points};
use crate::settings::Settings;
use landmarks::Landmarks;

/// The shares of the map's food in the colonies' own two heaps, and halfway to their neighbours.
const NEAR_FOOD_SHARE: f64 = 0.2;
const FARTHER_FOOD_SHARE: f64 = 0.35;
const HALFWAY_FOOD_SHARE: f64 = 0.45;
/// The shares of the map's points at home and on the borders. The rest lie in the centre.
const HOME_POINTS_SHARE: f64 = 0.09;
const BORDER_POINTS_SHARE: f64 = 0.81;

pub fn outline(settings: &Settings, chance: &mut Chance) -> Outline {
    let landmarks = Landmarks::new(settings, chance);
    Outline {
        turn: landmarks.turn,
        nests: landmarks.nests(),
        heaps: plan_heaps(settings, &landmarks),
        roads: landmarks.roads(),
        anchors: landmarks.anchors(),
        grain: Grain { ridges: 120.0, boulders: 17.0, rims: 0.0 },
    }
}

/// Heaps of one kind are equal, and the centre takes what doesn't divide.
fn plan_heaps(settings: &Settings, landmarks: &Landmarks) -> Vec<Heap> {
    let total = heaps::cells_of_all(settings);
    let food = total as f64 / (1.0 + settings.points_per_food);
    let points = total as f64 - food;
    let colonies = landmarks.anthills.len();
    // No heap is left empty, unless the map has too few cells for them all.
    let least_cells = if total >= 6 * colonies { 1 } else { 0 };
    let heap = |heart, resource, cells_of_kind: f64, wall| {
        let cells = (cells_of_kind / colonies as f64).round() as usize;
        Heap { heart, resource, cells: cells.max(least_cells), wall }
    };
    let mut heaps = Vec::new();
    for (index, home) in landmarks.homes.iter().enumerate() {
        heaps.extend([
            heap(home.near_food, Food, food * NEAR_FOOD_SHARE, Wall::None),
            heap(home.farther_food, Food, food * FARTHER_FOOD_SHARE, Wall::None),
            heap(home.points, Points, points * HOME_POINTS_SHARE, Wall::None),
            heap(landmarks.halfways[index].cell, Food, food * HALFWAY_FOOD_SHARE, Wall::None),
            heap(landmarks.borders[index].cell, Points, points * BORDER_POINTS_SHARE, Wall::Rim),
        ]);
    }
    let cells = total.saturating_sub(heaps.iter().map(|heap| heap.cells).sum());
    heaps.push(Heap { heart: landmarks.centre(), resource: Points, cells, wall: Wall::Rim });
    heaps
}
