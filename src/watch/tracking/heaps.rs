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
    /// Each square is known by its first cell.
    squares: HashSet<Cell>,
}

impl Heap {
    /// The heap that `cell` is part of, where `is_part` says which cells hold the resource.
    pub fn around(cell: Cell, resource: Resource, size: Size, is_part: impl Fn(Cell) -> bool) -> Self {
        let mut squares = HashSet::new();
        let mut waiting = vec![square_of(cell)];
        while let Some(square) = waiting.pop() {
            if !squares.contains(&square) && cells_of(square, size).any(&is_part) {
                squares.insert(square);
                for south in [-SQUARE, 0, SQUARE] {
                    for east in [-SQUARE, 0, SQUARE] {
                        waiting.push(square.shifted((east, south)));
                    }
                }
            }
        }
        Self { resource, size, squares }
    }

    pub fn all(board: &Board, resource: Resource) -> Vec<Self> {
        let is_part = |cell| board.units(cell, resource) > 0;
        let mut heaps = Vec::new();
        let mut taken_squares = HashSet::new();
        for cell in board.size().cells().filter(|&cell| is_part(cell)) {
            if !taken_squares.contains(&square_of(cell)) {
                let heap = Self::around(cell, resource, board.size(), is_part);
                taken_squares.extend(heap.squares.iter().copied());
                heaps.push(heap);
            }
        }
        heaps
    }

    /// The cells of its squares, empty ones too, in no particular order.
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
        let count = self.squares.len().max(1) as i64;
        let sum_of_x: i64 = self.squares.iter().map(|square| i64::from(square.x)).sum();
        let sum_of_y: i64 = self.squares.iter().map(|square| i64::from(square.y)).sum();
        let centre = Cell::new((sum_of_x / count) as i32, (sum_of_y / count) as i32);
        let farthest = self.squares.iter().map(|square| square.distance_squared(centre)).max().unwrap_or(0);
        // A square reaches beyond its first cell, to which the distance was measured.
        let radius = farthest.isqrt() + 2 * SQUARE as u32;
        (centre, radius)
    }
}

/// The first cell of the square that `cell` lies in.
pub fn square_of(cell: Cell) -> Cell {
    let (x, y) = cell.xy();
    Cell::new(x - x % SQUARE, y - y % SQUARE)
}

fn cells_of(square: Cell, size: Size) -> impl Iterator<Item = Cell> {
    let cells = (0..SQUARE * SQUARE).map(move |index| square.shifted((index % SQUARE, index / SQUARE)));
    cells.filter(move |&cell| size.contains(cell))
}
