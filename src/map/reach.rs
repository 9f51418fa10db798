//! Warns of a map on which a colony can't score, or can't have an even start.

use super::{Map, Resource};
use crate::basics::grid::{Cell, Direction, Grid};
use crate::basics::palette::COLONY_NAMES;

/// With less room than this, in cells, the few cells by which the grid bends a turned copy decide the match.
const LEAST_EVEN_SIDE: u32 = 100;
const LEAST_EVEN_SPACING: u32 = 32;

impl Map {
    /// For a map that was generated with even starts.
    pub fn doubt_about_even_starts(&self) -> Option<String> {
        let distances = (1..self.nests.len()).flat_map(|colony| {
            self.nests[..colony].iter().map(move |rival| rival.distance_squared(self.nests[colony]))
        });
        let (spacing, side) = (distances.min()?.isqrt(), self.size().shorter_side());
        if side >= LEAST_EVEN_SIDE && spacing >= LEAST_EVEN_SPACING {
            return None;
        }
        Some(format!(
            "there is too little room for even starts, so one anthill may be much better than another: the map's shorter \
             side is {side} cells and its anthills are {spacing} apart, where it takes {LEAST_EVEN_SIDE} and \
             {LEAST_EVEN_SPACING}"
        ))
    }

    /// `blocks` says whether rock or a rival's mound keeps a colony off a cell.
    pub fn warnings(&self, blocks: impl Fn(Cell, usize) -> bool) -> Vec<String> {
        let warning = |(colony, &nest): (usize, &Cell)| {
            let what = match self.within_reach(nest, |cell| blocks(cell, colony)) {
                [_, true] => return None,
                [true, false] => "no points",
                [false, false] => "nothing, neither food nor points",
            };
            let name = COLONY_NAMES[colony];
            Some(format!("from its anthill at ({}, {}), {name} can reach {what}, so it can't score", nest.x, nest.y))
        };
        self.nests.iter().enumerate().filter_map(warning).collect()
    }

    /// Whether each [`Resource`] was met, in a search that ends at the first points.
    fn within_reach(&self, nest: Cell, blocks: impl Fn(Cell) -> bool) -> [bool; 2] {
        let (mut seen, mut found) = (Grid::filled(self.size(), false), [false; 2]);
        let mut open = std::collections::VecDeque::from([nest]);
        while let Some(cell) = open.pop_front().filter(|_| !found[Resource::Points as usize]) {
            found = [0, 1].map(|kind| found[kind] || self.stock[cell][kind] > 0);
            let beside = Direction::ALL.into_iter().map(|way| cell.step(way));
            open.extend(beside.filter(|&next| !blocks(next) && !std::mem::replace(&mut seen[next], true)));
        }
        found
    }
}
