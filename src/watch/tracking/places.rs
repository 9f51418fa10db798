//! Names for places on the map.

use std::cmp::Reverse;
use std::f32::consts::TAU;

use super::heaps::Heap;
use crate::basics::grid::{Cell, Size};
use crate::basics::palette::COLONY_NAMES;
use crate::battle::{Board, Match};
use crate::map::Resource;

/// A heap has a name if it holds at least one in this many units of its resource.
const NAMED_SHARE: u64 = 200;
/// A heap this near to an anthill, and half as far again from any other, is named after that colony.
const HOME_CELLS: u32 = 100;
/// A place this near to a heap is at that heap.
const AT_HEAP_CELLS: u32 = 6;
/// Rock within this many cells on two opposite sides makes a pass.
const PASS_CELLS: i32 = 13;
/// The middle of the map reaches this far from its centre, as a share of the map's side.
const MIDDLE_SHARE: f32 = 0.08;

#[derive(Clone)]
pub struct NamedHeap {
    pub heap: Heap,
    /// A name such as "the north heap" or "Sky's home heap".
    pub name: String,
    pub centre: Cell,
    radius: u32,
    /// The units that it held at the start.
    pub units: u64,
}

impl NamedHeap {
    /// Its name as a sentence begins with it.
    pub fn title(&self) -> String {
        match self.name.strip_prefix("the ") {
            Some(rest) => format!("The {rest}"),
            None => self.name.clone(),
        }
    }

    /// Its name in a sentence about `colony`, in which "Sky's home heap" becomes "its home heap".
    pub fn name_for(&self, colony: usize) -> String {
        self.name.replace(&format!("{}'s", COLONY_NAMES[colony]), "its")
    }

    /// Whether this is the heap of `resource` that lies on `cell`.
    pub fn holds(&self, resource: Resource, cell: Cell) -> bool {
        self.heap.resource == resource && self.contains(cell)
    }

    /// Whether the circle round the heap comes within so many `cells` of `cell`.
    pub fn reaches_within(&self, cells: u32, cell: Cell) -> bool {
        self.centre.within(self.radius + cells, cell)
    }

    fn contains(&self, cell: Cell) -> bool {
        // The circle is tried first because it is the quicker test.
        self.centre.within(self.radius, cell) && self.heap.contains(cell)
    }

    fn is_near(&self, cell: Cell, size: Size) -> bool {
        size.disc(cell, AT_HEAP_CELLS).any(|near| self.contains(near))
    }
}

/// Names the large heaps: those of points before those of food, and the largest first.
pub fn name_heaps(game: &Match) -> Vec<NamedHeap> {
    let board = game.board();
    let mut named: Vec<NamedHeap> = Vec::new();
    for (resource, noun) in [(Resource::Points, "heap"), (Resource::Food, "leaf pile")] {
        for (units, heap) in large_heaps(board, resource) {
            let (centre, radius) = heap.circle();
            let free_name = names_for(game, centre, noun).find(|name| named.iter().all(|other| other.name != *name));
            if let Some(name) = free_name {
                named.push(NamedHeap { heap, name, centre, radius, units });
            }
        }
    }
    named
}

/// The names that a heap at `centre` may have, the best first. If all of them are taken, it gets none.
fn names_for(game: &Match, centre: Cell, noun: &str) -> impl Iterator<Item = String> {
    let mut names = Vec::new();
    if let Some(colony) = colony_at_home(game, centre) {
        names.extend(["home", "second", "third"].map(|rank| format!("{}'s {rank} {noun}", COLONY_NAMES[colony])));
    }
    let quarter = compass(game.board().size(), centre);
    names.extend(["", "second ", "third "].map(|rank| format!("the {rank}{quarter} {noun}")));
    names.into_iter()
}

fn colony_at_home(game: &Match, cell: Cell) -> Option<usize> {
    let nearest = game.colonies().min_by_key(|colony| colony.nest.distance_squared(cell))?;
    let distance = nearest.nest.distance_squared(cell).isqrt();
    let mut others = game.colonies().filter(|other| other.index != nearest.index);
    let is_contested = others.any(|other| other.nest.within(distance * 3 / 2, cell));
    if distance <= HOME_CELLS && !is_contested { Some(nearest.index) } else { None }
}

/// The heaps that deserve a name, each with its units, the largest first.
fn large_heaps(board: &Board, resource: Resource) -> Vec<(u64, Heap)> {
    let mut heaps: Vec<_> = Heap::all(board, resource).into_iter().map(|heap| (heap.units(board), heap)).collect();
    let total: u64 = heaps.iter().map(|(units, _)| units).sum();
    heaps.retain(|&(units, _)| units * NAMED_SHARE >= total);
    heaps.sort_by_key(|&(units, _)| Reverse(units));
    heaps
}

/// Says where `cell` is, such as "at the north pass" or "in the south-east".
pub fn describe(cell: Cell, game: &Match, heaps: &[NamedHeap]) -> String {
    let size = game.board().size();
    let quarter = compass(size, cell);
    let doorstep_radius = size.shorter_side() / 20 + game.settings().mound_radius;
    if let Some(colony) = game.colonies().find(|colony| colony.nest.within(doorstep_radius, cell)) {
        format!("at {}'s anthill", COLONY_NAMES[colony.index])
    } else if let Some(heap) = heaps.iter().find(|heap| heap.is_near(cell, size)) {
        format!("at {}", heap.name)
    } else if is_in_pass(game.board(), cell) {
        format!("at the {quarter} pass")
    } else {
        format!("in the {quarter}")
    }
}

fn is_in_pass(board: &Board, cell: Cell) -> bool {
    const AXES: [(i32, i32); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];
    let has_rock_towards = |east: i32, south: i32| {
        let mut line = (1..=PASS_CELLS).map(|cells| cell.shifted((east * cells, south * cells)));
        line.any(|cell| board.size().contains(cell) && board.is_rock(cell))
    };
    AXES.into_iter().any(|(east, south)| has_rock_towards(east, south) && has_rock_towards(-east, -south))
}

/// The part of the map that `cell` lies in.
fn compass(size: Size, cell: Cell) -> &'static str {
    const POINTS: [&str; 8] =
        ["east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east"];
    let east = f32::from(cell.x) / size.width as f32 - 0.5;
    let south = f32::from(cell.y) / size.height as f32 - 0.5;
    if east.hypot(south) < MIDDLE_SHARE {
        return "middle";
    }
    let eighths_of_a_turn = south.atan2(east) / TAU * 8.0;
    // Adding a whole turn makes the angle positive, and adding half an eighth rounds it.
    POINTS[(eighths_of_a_turn + 8.5) as usize % 8]
}
