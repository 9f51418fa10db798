//! Cells, directions and dense grids.

mod cell;
mod dense;
mod packed;
mod size;

pub use cell::{Cell, Direction};
pub use dense::Grid;
pub use packed::PackedGrid;
pub use size::Size;
