//! The map itself, and whose mound a cell is.

use super::resource::Stock;
use crate::basics::grid::{Cell, Grid, Size};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    /// The frame around the map is rock too.
    pub rock: Grid<bool>,
    pub stock: Grid<Stock>,
    /// The anthills, in the order of the colonies.
    pub nests: Vec<Cell>,
}

impl Map {
    /// The most of one resource that a map file or a brush can put on a cell.
    pub const MAX_UNITS: u32 = 1_000_000;

    pub fn bare(size: Size) -> Self {
        Self { rock: Grid::framed(size, false, true), stock: Grid::filled(size, [0; 2]), nests: Vec::new() }
    }

    pub fn size(&self) -> Size {
        self.rock.size()
    }

    pub fn rocks(&self) -> impl Iterator<Item = Cell> {
        self.rock.matching(|rock| rock).map(|(cell, _)| cell)
    }

    pub fn stocked_cells(&self) -> impl Iterator<Item = (Cell, Stock)> {
        self.stock.matching(|stock| stock != [0; 2])
    }
}

/// Whose mound `cell` is. Where mounds overlap it is the nearer anthill's, and at equal distance
/// the one's that `lot` favours.
pub fn mound_owner(nests: &[Cell], radius: u32, cell: Cell, lot: impl Fn(Cell) -> u64) -> Option<usize> {
    (0..nests.len())
        .filter(|&colony| nests[colony].within(radius, cell))
        .min_by_key(|&colony| (nests[colony].distance_squared(cell), lot(nests[colony])))
}
