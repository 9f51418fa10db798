//! The parts of the map that each colony has been near, over which its fog has lifted.

use crate::basics::grid::{Cell, Grid, Size};
use crate::basics::limits::MAX_COLONIES;

/// An ant uncovers the patches that are at most so many patches from its own.
const REACH_PATCHES: u32 = 2;

/// An ant senses only the cells beside it, which would make a scribble of the map. So this goes by square patches.
#[derive(Clone)]
pub struct Explored {
    /// Each patch has a bit for each colony.
    patches: Grid<u8>,
    counts: [u32; MAX_COLONIES],
}

impl Explored {
    /// The side of a patch.
    pub const PATCH_CELLS: i32 = 4;

    pub fn nothing_of(map: Size) -> Self {
        let side = Self::PATCH_CELLS as u32;
        let size = Size { width: map.width.div_ceil(side), height: map.height.div_ceil(side) };
        Self { patches: Grid::filled(size, 0), counts: [0; MAX_COLONIES] }
    }

    pub fn uncover_round(&mut self, colony: usize, cell: Cell) {
        for patch in self.patches.size().disc(patch_of(cell), REACH_PATCHES) {
            let is_new = self.patches[patch] & (1 << colony) == 0;
            self.counts[colony] += u32::from(is_new);
            self.patches[patch] |= 1 << colony;
        }
    }

    pub fn by(&self, colony: usize, cell: Cell) -> bool {
        self.patches[patch_of(cell)] & (1 << colony) != 0
    }

    /// How many patches `colony` has uncovered. Its fog changes only when this does.
    pub fn count(&self, colony: usize) -> u32 {
        self.counts[colony]
    }

    pub fn bytes(&self) -> usize {
        self.patches.size().area()
    }
}

fn patch_of(cell: Cell) -> Cell {
    let (x, y) = cell.xy();
    Cell::new(x / Explored::PATCH_CELLS, y / Explored::PATCH_CELLS)
}
