//! What can be reached from where.

use std::collections::VecDeque;

use super::ground::Map;
use crate::basics::grid::{Cell, Direction, Grid, Size};

/// The cells of routes from the first of `nests` to every other, through as little rock as possible.
pub fn routes_between(map: &Map, nests: &[Cell]) -> Vec<Cell> {
    let Some((&start, others)) = nests.split_first() else { return Vec::new() };
    // A cell with a way back counts as visited, so the frame and the start get one that is never followed.
    let mut way_back: Grid<Option<Direction>> = Grid::framed(map.size(), None, Some(Direction::North));
    way_back[start] = Some(Direction::North);
    let mut open = VecDeque::from([start]);
    let mut dug = VecDeque::new();
    let mut unreached = others.to_vec();
    while let Some(&goal) = unreached.last() {
        if way_back[goal].is_some() {
            unreached.pop();
            continue;
        }
        // Rock is dug into only when all open ground so far has been walked.
        let Some(cell) = open.pop_front().or_else(|| dug.pop_front()) else { break };
        for direction in Direction::ALL {
            let next = cell.step(direction);
            if way_back[next].is_none() {
                way_back[next] = Some(direction.opposite());
                if map.rock[next] {
                    dug.push_back(next);
                } else {
                    open.push_back(next);
                }
            }
        }
    }
    let mut routes = Vec::new();
    for &nest in others {
        let mut cell = nest;
        routes.push(cell);
        while cell != start
            && let Some(way) = way_back[cell]
        {
            cell = cell.step(way);
            routes.push(cell);
        }
    }
    routes
}

/// A cell, and the length of the shortest walk to it.
#[derive(Clone, Copy)]
pub struct Reached {
    pub cell: Cell,
    pub steps: u32,
}

/// The cells within `limit` steps of `start`, nearest first.
pub fn within_steps(start: Cell, limit: u32, is_passable: impl Fn(Cell) -> bool) -> Vec<Reached> {
    // `seen` covers only a square with `start` in its middle, as the map may be far larger.
    let side = 2 * limit + 1;
    let mut seen = Grid::filled(Size { width: side, height: side }, false);
    let middle = Cell::new(limit as i32, limit as i32);
    seen[middle] = true;
    let mut reached = vec![Reached { cell: start, steps: 0 }];
    let mut visited = 0;
    while let Some(&Reached { cell, steps }) = reached.get(visited)
        && steps < limit
    {
        visited += 1;
        for direction in Direction::ALL {
            let next = cell.step(direction);
            let in_square = middle.shifted(start.offset_to(next));
            if !seen[in_square] && is_passable(next) {
                reached.push(Reached { cell: next, steps: steps + 1 });
            }
            seen[in_square] = true;
        }
    }
    reached
}

/// Takes the connected patch around `start` out of `remaining`, and returns it.
pub fn take_patch(remaining: &mut Grid<bool>, start: Cell) -> Vec<Cell> {
    if !remaining[start] {
        return Vec::new();
    }
    remaining[start] = false;
    let mut patch = vec![start];
    let mut visited = 0;
    while let Some(&cell) = patch.get(visited) {
        visited += 1;
        for direction in Direction::ALL {
            let next = cell.step(direction);
            if remaining[next] {
                remaining[next] = false;
                patch.push(next);
            }
        }
    }
    patch
}

/// Takes every patch that holds one of `cells` out of `remaining`, in the order of those cells.
pub fn take_patches(remaining: &mut Grid<bool>, cells: &[Cell]) -> Vec<Vec<Cell>> {
    let mut patches = Vec::new();
    for &cell in cells {
        if remaining[cell] {
            patches.push(take_patch(remaining, cell));
        }
    }
    patches
}
