//! Names for places on the map.

use std::cmp::Reverse;
use std::f32::consts::TAU;

use super::heaps::Heap;
use crate::basics::grid::{Cell, Size};
use crate::basics::palette::COLONY_NAMES;
use crate::battle::{Board, Match};
use crate::map::Resource;

/// A heap has a name if it holds at least one in so many units of its resource.
const NAMED_SHARE: u64 = 25;
/// Rock within so many cells on two opposite sides makes a pass.
const PASS_CELLS: i32 = 13;

#[derive(Clone)]
pub struct NamedHeap {
    pub heap: Heap,
    /// Such as "the north heap".
    pub name: String,
    pub centre: Cell,
    radius: u32,
    /// At the start.
    pub units: u64,
}

impl NamedHeap {
    pub fn contains(&self, cell: Cell) -> bool {
        self.centre.within(self.radius, cell) && self.heap.contains(cell)
    }
}

pub fn ground_name(board: &Board, cell: Cell) -> String {
    match board.mound(cell) {
        Some(colony) => format!("{}'s mound", COLONY_NAMES[colony]),
        None => if board.is_rock(cell) { "rock" } else { "open" }.to_owned(),
    }
}

/// Points before food, and the largest first.
pub fn name_heaps(board: &Board) -> Vec<NamedHeap> {
    let mut named: Vec<NamedHeap> = Vec::new();
    for (resource, noun) in [(Resource::Points, "heap"), (Resource::Food, "leaves")] {
        let mut heaps = Vec::from_iter(Heap::all(board, resource).into_iter().map(|heap| (heap.units(board), heap)));
        let total: u64 = heaps.iter().map(|(units, _)| units).sum();
        heaps.sort_by_key(|&(units, _)| Reverse(units));
        for (units, heap) in heaps.into_iter().take_while(|&(units, _)| units * NAMED_SHARE >= total) {
            let (centre, radius) = heap.circle();
            let names = ["", "lesser "].map(|rank| format!("the {rank}{} {noun}", compass(board.size(), centre)));
            if let Some(name) = names.into_iter().find(|name| named.iter().all(|other| other.name != *name)) {
                named.push(NamedHeap { heap, name, centre, radius, units });
            }
        }
    }
    named
}

/// Such as "at the north pass" or "in the south-east".
pub fn describe(cell: Cell, game: &Match, heaps: &[NamedHeap]) -> String {
    let (board, quarter) = (game.board(), compass(game.board().size(), cell));
    let doorstep = board.size().shorter_side() / 20 + game.settings().mound_radius;
    let has_rock_towards = |(east, south): (i32, i32)| {
        let mut line = (1..=PASS_CELLS).map(|cells| cell.shifted((east * cells, south * cells)));
        line.any(|cell| board.size().contains(cell) && board.is_rock(cell))
    };
    let is_between_rock =
        |(east, south): (i32, i32)| has_rock_towards((east, south)) && has_rock_towards((-east, -south));
    let is_at = |heap: &&NamedHeap| board.size().disc(cell, 6).any(|near| heap.contains(near));
    if let Some(colony) = game.colonies().find(|colony| colony.nest.within(doorstep, cell)) {
        format!("at {}'s anthill", COLONY_NAMES[colony.index])
    } else if let Some(heap) = heaps.iter().find(is_at) {
        format!("at {}", heap.name)
    } else if [(1, 0), (0, 1), (1, 1), (1, -1)].into_iter().any(is_between_rock) {
        format!("at the {quarter} pass")
    } else {
        format!("in the {quarter}")
    }
}

fn compass(size: Size, cell: Cell) -> &'static str {
    const POINTS: [&str; 8] =
        ["east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east"];
    let (east, south) = (f32::from(cell.x) / size.width as f32 - 0.5, f32::from(cell.y) / size.height as f32 - 0.5);
    if east.hypot(south) < 0.08 { "middle" } else { POINTS[(south.atan2(east) / TAU * 8.0 + 8.5) as usize % 8] }
}
