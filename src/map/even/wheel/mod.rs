//! The plan of a wheel: food and a few points at home, and the riches in the centre and on the borders.

mod landmarks;

use super::heaps::{self, Heap, Wall};
use super::outline::{Grain, Outline, Road};
use crate::basics::chance::Chance;
use crate::map::Resource::{Food, Points};
use crate::settings::Settings;
use landmarks::Landmarks;

/// Shares of the map's food: in each colony's two heaps, and halfway to its neighbours.
const FOOD_SHARES: [f64; 3] = [0.2, 0.35, 0.45];
/// Shares of the map's points: at home and on the borders. The rest lie in the centre.
const POINTS_SHARES: [f64; 2] = [0.09, 0.81];

pub fn outline(settings: &Settings, chance: &mut Chance) -> Outline {
    let landmarks = Landmarks::new(settings, chance);
    Outline {
        turn: landmarks.turn,
        nests: landmarks.nests(),
        heaps: plan_heaps(settings, &landmarks),
        roads: landmarks.roads().map(|(nest, heart)| Road { nest, heart }).collect(),
        anchors: landmarks.anchors(),
        grain: Grain { ridges: 120.0, boulders: 17.0, rims: 0.0 },
    }
}

/// Heaps of one kind are equal, and the centre takes what doesn't divide.
fn plan_heaps(settings: &Settings, landmarks: &Landmarks) -> Vec<Heap> {
    let total = heaps::cells_of_all(settings);
    let food = total as f64 / (1.0 + settings.points_per_food);
    let colonies = landmarks.anthills.len();
    let each = |cells: f64| ((cells / colonies as f64).round() as usize).max(usize::from(total >= 6 * colonies));
    let [near, farther, halfway] = FOOD_SHARES.map(|share| each(food * share));
    let [early, border] = POINTS_SHARES.map(|share| each((total as f64 - food) * share));
    let mut heaps = Vec::new();
    for (place, home) in landmarks.homes.iter().enumerate() {
        let shared = [(landmarks.halfways[place].cell, Food, halfway), (landmarks.borders[place].cell, Points, border)];
        let own = [(home[0], Food, near), (home[1], Food, farther), (home[2], Points, early)];
        let kinds = own.into_iter().chain(shared).enumerate();
        heaps.extend(kinds.map(|(kind, (heart, resource, cells))| Heap {
            heart,
            resource,
            cells,
            wall: if kind == 4 { Wall::Rim } else { Wall::None },
        }));
    }
    let cells = total.saturating_sub(heaps.iter().map(|heap| heap.cells).sum());
    heaps.push(Heap { heart: landmarks.centre(), resource: Points, cells, wall: Wall::Rim });
    heaps
}
