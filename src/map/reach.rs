//! Warns of a map on which a colony can't score.

use super::{Map, Resource};
use crate::grid::{Cell, Direction, Grid};
use crate::palette::COLONY_NAMES;

impl Map {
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
