//! The ground that a match starts from: rock, resources and anthills.

mod even;
mod field;
mod file;
mod generate;
mod lines;
mod mirror;
mod nests;
mod reach;
mod resources;
mod rock;
mod sketch;
#[cfg(test)]
mod tests;
mod walk;

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

pub use file::GivenMap;
pub use file::SHIPPED_MAPS;
pub use file::read_map_text;
pub use lines::{Line, Place, digits, for_each_line};
pub use mirror::Mirror;
pub use sketch::{Sketch, Stroke};

use crate::basics::grid::{Cell, Grid, Size};

/// The two things that workers gather.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Resource {
    /// Hatches ants.
    Food,
    /// Win the match.
    Points,
}

impl Resource {
    pub(crate) const ALL: [Self; Self::VARIANTS.len()] = *Self::VARIANTS.as_array().unwrap();

    pub(crate) fn name(self) -> &'static str {
        self.into()
    }
}

/// Units of each [`Resource`], indexed by it. A plain array, so that an empty grid of them
/// takes no memory until it is written to.
pub type Stock = [u32; 2];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    /// The frame around the map is rock too.
    pub rock: Grid<bool>,
    pub stock: Grid<Stock>,
    /// In colony order.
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
