//! The size of a map, and the cells that lie on it.

use serde::{Deserialize, Serialize};

use super::cell::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Size {
    pub width: u32,
    pub height: u32,
}

impl Size {
    pub const MAX_SIDE: u32 = 4096;

    pub fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    pub fn shorter_side(self) -> u32 {
        self.width.min(self.height)
    }

    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        // A negative coordinate wraps round to a huge one, so one comparison tests both ends.
        u32::from(cell.x as u16) < self.width && u32::from(cell.y as u16) < self.height
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.height as i32).flat_map(move |y| (0..self.width as i32).map(move |x| Cell::new(x, y)))
    }

    /// The cells of the map within `radius` of `centre`.
    pub fn disc(self, centre: Cell, radius: u32) -> impl Iterator<Item = Cell> {
        let reach = radius as i32;
        (-reach..=reach)
            .flat_map(move |dy| (-reach..=reach).map(move |dx| centre.shifted((dx, dy))))
            .filter(move |&cell| self.contains(cell) && centre.within(radius, cell))
    }
}
