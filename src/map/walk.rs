//! What can be reached from where.

use std::collections::VecDeque;

use super::Map;
use crate::basics::grid::{Cell, Direction, Grid, Size};

/// The cells of routes from the first of `nests` to every other, through as little rock as possible.
pub fn routes_between(map: &Map, nests: &[Cell]) -> Vec<Cell> {
    let Some((&start, others)) = nests.split_first() else { return Vec::new() };
    let mut way_back: Grid<Option<Direction>> = Grid::framed(map.size(), None, Some(Direction::North));
    way_back[start] = Some(Direction::North);
    let (mut open, mut dug) = (VecDeque::from([start]), VecDeque::new());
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
                if map.rock[next] { &mut dug } else { &mut open }.push_back(next);
            }
        }
    }
    let route = |&nest: &Cell| {
        std::iter::successors(Some(nest), |&cell| way_back[cell].filter(|_| cell != start).map(|way| cell.step(way)))
    };
    others.iter().flat_map(route).collect()
}

/// The cells within `limit` steps of `start`, nearest first, each with its distance.
pub fn within_steps(start: Cell, limit: u32, passable: impl Fn(Cell) -> bool) -> Vec<(Cell, u32)> {
    let (side, reach) = (2 * limit + 1, limit as i32);
    let mut seen = Grid::filled(Size { width: side, height: side }, false);
    let mut is_new = |cell| !std::mem::replace(&mut seen[Cell::new(reach, reach).shifted(start.offset_to(cell))], true);
    is_new(start);
    let mut reached = vec![(start, 0)];
    let mut visited = 0;
    while let Some(&(cell, steps)) = reached.get(visited).filter(|&&(_, steps)| steps < limit) {
        visited += 1;
        for next in Direction::ALL.into_iter().map(|direction| cell.step(direction)) {
            if is_new(next) && passable(next) {
                reached.push((next, steps + 1));
            }
        }
    }
    reached
}

/// Takes the connected patch around `start` out of `remaining`, and returns it.
pub fn take_patch(remaining: &mut Grid<bool>, start: Cell) -> Vec<Cell> {
    let mut patch = Vec::new();
    if std::mem::take(&mut remaining[start]) {
        patch.push(start);
    }
    let mut visited = 0;
    while let Some(&cell) = patch.get(visited) {
        visited += 1;
        for next in Direction::ALL.into_iter().map(|direction| cell.step(direction)) {
            if std::mem::take(&mut remaining[next]) {
                patch.push(next);
            }
        }
    }
    patch
}
