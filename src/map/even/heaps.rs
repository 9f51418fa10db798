//! Piles up the heaps of a plan.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::geometry::distance;
use crate::basics::chance::Chance;
use crate::basics::grid::{Cell, Direction, Grid};
use crate::map::field::{self, Noise};
use crate::map::ground::Map;
use crate::map::resource::Resource;
use crate::map::sowing;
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
    /// It runs all round the heap, with a pass for each road.
    Rim,
    /// It stands across each road, which has to go round.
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
    let mut growth = Growth::new(map, heaps, chance);
    let mut cells_by_heap = vec![Vec::new(); heaps.len()];
    let is_on_mound = |cell| map.nests.iter().any(|nest| nest.within(settings.mound_radius, cell));
    // In each round the largest heap grows by a cell, and the others in proportion.
    let rounds = heaps.iter().map(|heap| heap.cells).max().unwrap_or(0);
    for round in 1..=rounds {
        for (index, cells) in cells_by_heap.iter_mut().enumerate() {
            let due = (heaps[index].cells * round).div_ceil(rounds);
            while cells.len() < due
                && let Some(cell) = growth.take_cell_for(index)
            {
                if !is_on_mound(cell) {
                    cells.push(cell);
                }
            }
        }
    }
    // The cells that a heap took first lie at its heart, and are the richest.
    for (heap, cells) in heaps.iter().zip(cells_by_heap) {
        for (&cell, units) in cells.iter().rev().zip(sowing::rising_riches(settings, cells.len())) {
            map.stock[cell][heap.resource as usize] = units;
        }
    }
}

/// A cell on the edge of a heap. The least remote is taken first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct EdgeCell {
    remoteness: u32,
    cell: Cell,
}

/// The ground over which the heaps spread.
struct Growth<'a> {
    heaps: &'a [Heap],
    /// The cells that each heap can spread to next.
    edges: Vec<BinaryHeap<Reverse<EdgeCell>>>,
    /// Whether a cell is rock, or belongs to a heap.
    taken: Grid<bool>,
    /// Noise that stretches each cell's distance from a heart.
    ragged: Grid<f32>,
}

impl<'a> Growth<'a> {
    fn new(map: &Map, heaps: &'a [Heap], chance: &mut Chance) -> Self {
        let first_edge = |heap: &Heap| BinaryHeap::from([Reverse(EdgeCell { remoteness: 0, cell: heap.heart })]);
        let (wavelength, octaves) = (22.0, 2);
        Self {
            heaps,
            edges: heaps.iter().map(first_edge).collect(),
            taken: map.rock.clone(),
            ragged: Noise::new(map.size(), wavelength, octaves, chance).grid(map.size()),
        }
    }

    /// Takes a free cell for the heap at `index`. A heap that is hemmed in goes on at the edge of the next one.
    fn take_cell_for(&mut self, index: usize) -> Option<Cell> {
        for later in 0..self.heaps.len() {
            let giver = (index + later) % self.heaps.len();
            while let Some(Reverse(EdgeCell { cell, .. })) = self.edges[giver].pop() {
                if !self.taken[cell] {
                    self.spread_to(cell, giver);
                    return Some(cell);
                }
            }
        }
        None
    }

    fn spread_to(&mut self, cell: Cell, index: usize) {
        self.taken[cell] = true;
        for way in Direction::ALL {
            let next = cell.step(way);
            if !self.taken[next] {
                // Noise stretches the distance from the heart, which makes the heap's edge ragged.
                let stretch = 16.0 + 7.0 * f64::from(self.ragged[next]);
                let remoteness = (distance(self.heaps[index].heart, next) * stretch) as u32;
                self.edges[index].push(Reverse(EdgeCell { remoteness, cell: next }));
            }
        }
    }
}
