//! A grid without its empty stretches, for keeping many copies.

use super::{Grid, Size};

/// Values are kept or left out in stretches of so many.
const STRETCH: usize = 16;

pub struct PackedGrid<T> {
    size: Size,
    /// The number of each stretch that is kept, and then all their values.
    stretches: Vec<u32>,
    values: Vec<T>,
}

impl<T: Copy + Default> PackedGrid<T> {
    /// What `is_empty` may come back as the default.
    pub fn of(grid: &Grid<T>, is_empty: impl Fn(T) -> bool) -> Self {
        let mut packed = Self { size: grid.size(), stretches: Vec::new(), values: Vec::new() };
        for (number, stretch) in (0..).zip(grid.by_slot().chunks(STRETCH)) {
            // With no early way out, the compiler tests the whole stretch at once.
            if !stretch.iter().fold(true, |all, &value| all & is_empty(value)) {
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
