//! Heaps that give a match its arc: food and a few points at home, and the riches between the colonies.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::landmarks::Landmarks;
use crate::chance::Chance;
use crate::grid::{Cell, Direction, Grid};
use crate::map::Resource::{self, Food, Points};
use crate::map::field::{self, Noise};
use crate::map::{Map, resources};
use crate::settings::Settings;

/// Shares of the map's food: in each colony's two heaps, and halfway to its neighbours.
const FOOD_SHARES: [f64; 3] = [0.2, 0.35, 0.45];
/// Shares of the map's points: at home and on the borders. The rest lie in the centre.
const POINTS_SHARES: [f64; 2] = [0.09, 0.81];

pub struct Heap {
    pub heart: Cell,
    resource: Resource,
    cells: usize,
    /// Whether it is one of the great heaps, with a rim of rock round it.
    pub is_great: bool,
}

impl Heap {
    pub fn radius(&self) -> f64 {
        (self.cells as f64 / std::f64::consts::PI).sqrt()
    }
}

/// Heaps of one kind are equal, and the centre takes what doesn't divide.
pub fn plan(settings: &Settings, landmarks: &Landmarks) -> Vec<Heap> {
    let total = if settings.cell_max == 0 { 0 } else { field::share_of(settings.size(), settings.resource_share) };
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
            is_great: kind == 4,
        }));
    }
    let cells = total.saturating_sub(heaps.iter().map(|heap| heap.cells).sum());
    heaps.push(Heap { heart: landmarks.centre(), resource: Points, cells, is_great: true });
    heaps
}

/// All heaps grow at once from their hearts, over open ground, so none crowds another out or is cut off.
pub fn pile(map: &mut Map, settings: &Settings, heaps: &[Heap], chance: &mut Chance) {
    let ragged = Noise::new(map.size(), 22.0, 2, chance).grid(map.size());
    let mut taken = map.rock.clone();
    let mut edges: Vec<_> = heaps.iter().map(|heap| BinaryHeap::from([Reverse((0, heap.heart))])).collect();
    let mut grown = vec![Vec::new(); heaps.len()];
    let is_on_mound = |cell| map.nests.iter().any(|nest| nest.within(settings.mound_radius, cell));
    let largest = heaps.iter().map(|heap| heap.cells).max().unwrap_or(0);
    let turns = (1..=largest).flat_map(|round| (0..heaps.len()).map(move |place| (round, place)));
    for (round, place) in turns {
        while grown[place].len() < (heaps[place].cells * round).div_ceil(largest) {
            // One that is hemmed in goes on at the edge of another.
            let open =
                (0..heaps.len()).map(|turn| (place + turn) % heaps.len()).find(|&other| !edges[other].is_empty());
            let Some((from, Reverse((_, cell)))) = open.and_then(|from| Some((from, edges[from].pop()?))) else {
                break;
            };
            if std::mem::replace(&mut taken[cell], true) {
                continue;
            }
            grown[place].extend((!is_on_mound(cell)).then_some(cell));
            let beside = Direction::ALL.into_iter().map(|way| cell.step(way)).filter(|&next| !taken[next]);
            edges[from].extend(beside.map(|next| Reverse((remoteness(&heaps[from], next, &ragged), next))));
        }
    }
    for (heap, cells) in heaps.iter().zip(grown) {
        for (&cell, units) in cells.iter().rev().zip(resources::rising_riches(settings, cells.len())) {
            map.stock[cell][heap.resource as usize] = units;
        }
    }
}

fn remoteness(heap: &Heap, cell: Cell, ragged: &Grid<f32>) -> u32 {
    (f64::from(heap.heart.distance_squared(cell)).sqrt() * (16.0 + 7.0 * f64::from(ragged[cell]))) as u32
}
