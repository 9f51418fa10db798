//! Warns of a map on which a colony can't score, or can't have an even start.

use std::collections::VecDeque;

use super::ground::Map;
use super::resource::Resource;
use crate::basics::grid::{Cell, Direction, Grid};
use crate::basics::palette::COLONY_NAMES;

/// With less room than this, in cells, the few cells by which the grid bends a turned copy decide the match.
const LEAST_EVEN_SIDE: u32 = 100;
const LEAST_EVEN_SPACING: u32 = 32;

/// The best that a colony can walk to.
enum Reachable {
    Nothing,
    OnlyFood,
    Points,
}

impl Map {
    /// A warning, if this map was generated with even starts but is too cramped for them.
    pub fn doubt_about_even_starts(&self) -> Option<String> {
        let spacing = self.least_spacing()?;
        let side = self.size().shorter_side();
        if side >= LEAST_EVEN_SIDE && spacing >= LEAST_EVEN_SPACING {
            return None;
        }
        Some(format!(
            "there is too little room for even starts, so one anthill may be much better than another: the map's shorter \
             side is {side} cells and its anthills are {spacing} apart, where it takes {LEAST_EVEN_SIDE} and \
             {LEAST_EVEN_SPACING}"
        ))
    }

    /// The cells between the two nearest anthills.
    fn least_spacing(&self) -> Option<u32> {
        let squares = self
            .nests
            .iter()
            .enumerate()
            .flat_map(|(colony, &nest)| self.nests[..colony].iter().map(move |rival| rival.distance_squared(nest)));
        Some(squares.min()?.isqrt())
    }

    /// A warning for each colony that can't score. `blocks` says whether rock or a rival's mound keeps a
    /// colony off a cell.
    pub fn warnings(&self, blocks: impl Fn(Cell, usize) -> bool) -> Vec<String> {
        let mut warnings = Vec::new();
        for (colony, &nest) in self.nests.iter().enumerate() {
            let what = match self.reachable_from(nest, |cell| blocks(cell, colony)) {
                Reachable::Points => continue,
                Reachable::OnlyFood => "no points",
                Reachable::Nothing => "nothing, neither food nor points",
            };
            let name = COLONY_NAMES[colony];
            let (x, y) = nest.xy();
            warnings.push(format!("from its anthill at ({x}, {y}), {name} can reach {what}, so it can't score"));
        }
        warnings
    }

    fn reachable_from(&self, nest: Cell, blocks: impl Fn(Cell) -> bool) -> Reachable {
        let mut best = Reachable::Nothing;
        let mut seen = Grid::filled(self.size(), false);
        let mut open = VecDeque::from([nest]);
        while let Some(cell) = open.pop_front() {
            if self.stock[cell][Resource::Points as usize] > 0 {
                return Reachable::Points;
            }
            if self.stock[cell][Resource::Food as usize] > 0 {
                best = Reachable::OnlyFood;
            }
            for way in Direction::ALL {
                let next = cell.step(way);
                if !blocks(next) && !seen[next] {
                    seen[next] = true;
                    open.push_back(next);
                }
            }
        }
        best
    }
}
