//! Heaps: cells of one resource that lie together. The rules know only cells.

use std::collections::HashSet;

use crate::basics::grid::{Cell, Size};
use crate::battle::Board;
use crate::map::Resource;

/// A heap is made of squares of this side that touch, so small gaps don't split it.
const SQUARE: i32 = 3;

#[derive(Clone)]
pub struct Heap {
    pub resource: Resource,
    size: Size,
    /// Each by its first cell.
    squares: HashSet<Cell>,
}

impl Heap {
    /// The heap that `cell` is part of, where `is_part` says which cells hold the resource.
    pub fn around(cell: Cell, resource: Resource, size: Size, is_part: impl Fn(Cell) -> bool) -> Self {
        let (mut squares, mut waiting) = (HashSet::new(), vec![square_of(cell)]);
        while let Some(square) = waiting.pop() {
            if !squares.contains(&square) && cells_of(square, size).any(&is_part) {
                squares.insert(square);
                waiting.extend((0..9).map(|way| square.shifted(((way % 3 - 1) * SQUARE, (way / 3 - 1) * SQUARE))));
            }
        }
        Self { resource, size, squares }
    }

    pub fn all(board: &Board, resource: Resource) -> Vec<Self> {
        let (is_part, mut heaps, mut taken) = (|cell| board.units(cell, resource) > 0, Vec::new(), HashSet::new());
        for cell in board.size().cells().filter(|&cell| is_part(cell)) {
            if !taken.contains(&square_of(cell)) {
                let heap = Self::around(cell, resource, board.size(), is_part);
                taken.extend(heap.squares.iter().copied());
                heaps.push(heap);
            }
        }
        heaps
    }

    /// In no particular order, and with the empty ones among them.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.squares.iter().flat_map(|&square| cells_of(square, self.size))
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.squares.contains(&square_of(cell))
    }

    pub fn units(&self, board: &Board) -> u64 {
        self.cells().map(|cell| u64::from(board.units(cell, self.resource))).sum()
    }

    /// Its centre, and how far from there it reaches.
    pub fn circle(&self) -> (Cell, u32) {
        let mean = |along: fn(&Cell) -> i16| {
            let sum: i64 = self.squares.iter().map(|square| i64::from(along(square))).sum();
            (sum / self.squares.len().max(1) as i64) as i32
        };
        let centre = Cell::new(mean(|square| square.x), mean(|square| square.y));
        let farthest = self.squares.iter().map(|square| square.distance_squared(centre)).max().unwrap_or(0);
        (centre, farthest.isqrt() + 2 * SQUARE as u32)
    }
}

fn square_of(cell: Cell) -> Cell {
    let (x, y) = cell.xy();
    Cell::new(x - x % SQUARE, y - y % SQUARE)
}

fn cells_of(square: Cell, size: Size) -> impl Iterator<Item = Cell> {
    let cells = (0..SQUARE * SQUARE).map(move |index| square.shifted((index % SQUARE, index / SQUARE)));
    cells.filter(move |&cell| size.contains(cell))
}
