//! A grid without its empty stretches, for keeping many copies.

use super::dense::Grid;
use super::size::Size;

/// Values are kept or left out in stretches of so many.
const STRETCH: usize = 16;

pub struct PackedGrid<T> {
    size: Size,
    /// The number of each stretch that is kept.
    stretches: Vec<u32>,
    /// The values of those stretches, one after another.
    values: Vec<T>,
}

impl<T: Copy + Default> PackedGrid<T> {
    /// Packs `grid`. A value that `is_empty` may be unpacked as the default.
    pub fn of(grid: &Grid<T>, is_empty: impl Fn(T) -> bool) -> Self {
        let mut packed = Self { size: grid.size(), stretches: Vec::new(), values: Vec::new() };
        for (number, stretch) in (0..).zip(grid.by_slot().chunks(STRETCH)) {
            // Unlike `all`, this has no early way out, so the compiler tests the whole stretch at once.
            let is_all_empty = stretch.iter().fold(true, |all, &value| all & is_empty(value));
            if !is_all_empty {
                packed.stretches.push(number);
                packed.values.extend_from_slice(stretch);
            }
        }
        packed.stretches.shrink_to_fit();
        packed.values.shrink_to_fit();
        packed
    }

    pub fn unpacked(&self) -> Grid<T> {
        let mut grid = Grid::filled(self.size, T::default());
        for (&number, values) in self.stretches.iter().zip(self.values.chunks(STRETCH)) {
            let start = number as usize * STRETCH;
            grid.by_slot_mut()[start..start + values.len()].copy_from_slice(values);
        }
        grid
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.stretches[..]) + size_of_val(&self.values[..])
    }
}
