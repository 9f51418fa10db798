//! Piles up the heaps of a plan.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::basics::chance::Chance;
use crate::basics::grid::{Cell, Direction, Grid};
use crate::map::field::{self, Noise};
use crate::map::{Map, Resource, resources};
use crate::settings::Settings;

pub struct Heap {
    pub heart: Cell,
    pub resource: Resource,
    pub cells: usize,
    pub wall: Wall,
}

/// The rock that guards a heap.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wall {
    None,
    /// All round it, with a pass for each road.
    Rim,
    /// Across each road, which has to go round.
    Screen,
}

impl Heap {
    pub fn radius(&self) -> f64 {
        (self.cells as f64 / std::f64::consts::PI).sqrt()
    }
}

/// How many cells all heaps cover together.
pub fn cells_of_all(settings: &Settings) -> usize {
    if settings.cell_max == 0 { 0 } else { field::share_of(settings.size(), settings.resource_share) }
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
