//! A grid that holds a value for every cell of a map.

use std::ops::{Index, IndexMut};

use super::cell::Cell;
use super::size::Size;

/// One value for each cell, inside a frame one cell wide, so that looking at a neighbour never
/// needs a check for the edge.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid<T> {
    size: Size,
    /// The slots from one row to the next, which are the width and the frame on both sides.
    stride: usize,
    values: Vec<T>,
}

impl<T: Copy> Grid<T> {
    pub fn filled(size: Size, value: T) -> Self {
        let stride = size.width as usize + 2;
        Self { size, stride, values: vec![value; stride * (size.height as usize + 2)] }
    }

    pub fn framed(size: Size, inside: T, frame: T) -> Self {
        let mut grid = Self::filled(size, frame);
        for y in 0..size.height as i32 {
            grid.row_mut(y).fill(inside);
        }
        grid
    }

    pub fn size(&self) -> Size {
        self.size
    }

    #[inline]
    pub fn row(&self, y: i32) -> &[T] {
        &self.values[self.slot(Cell::new(0, y))..][..self.size.width as usize]
    }

    /// The values beside `cell`, in the order of [`Direction::ALL`](crate::Direction::ALL).
    #[inline(always)]
    pub fn beside(&self, cell: Cell) -> [T; 4] {
        let slot = self.slot(cell);
        let stride = self.stride;
        [self.values[slot - stride], self.values[slot + 1], self.values[slot + stride], self.values[slot - 1]]
    }

    /// The rows of the rectangle with these corners.
    #[inline]
    pub fn rows_of(&self, first: Cell, last: Cell) -> impl Iterator<Item = &[T]> {
        let width = (last.x - first.x + 1) as usize;
        self.values[self.slot(first)..=self.slot(last)].chunks(self.stride).map(move |row| &row[..width])
    }

    pub fn row_mut(&mut self, y: i32) -> &mut [T] {
        let start = self.slot(Cell::new(0, y));
        &mut self.values[start..][..self.size.width as usize]
    }

    /// Every cell of the map with its value, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, T)> {
        (0..self.size.height as i32)
            .flat_map(|y| (0..).zip(self.row(y)).map(move |(x, &value)| (Cell::new(x, y), value)))
    }

    /// Like [`iter`](Self::iter) with a filter, but quick over long stretches without a match.
    pub fn matching(&self, wanted: impl Fn(T) -> bool + Copy) -> impl Iterator<Item = (Cell, T)> {
        const STRETCH: usize = 32;
        // Unlike `any`, this has no early way out, so the compiler tests the whole stretch at once.
        let has_match = move |values: &[T]| values.iter().fold(false, |any, &value| any | wanted(value));
        let stretches_with_a_match = (0..self.size.height as i32).flat_map(move |y| {
            let stretches = (0..).step_by(STRETCH).zip(self.row(y).chunks(STRETCH));
            stretches.filter(move |(_, values)| has_match(values)).map(move |(left, values)| (left, y, values))
        });
        stretches_with_a_match
            .flat_map(|(left, y, values)| (left..).zip(values).map(move |(x, &value)| (Cell::new(x, y), value)))
            .filter(move |&(_, value)| wanted(value))
    }

    pub fn map<U>(&self, convert: impl Fn(T) -> U) -> Grid<U> {
        Grid { size: self.size, stride: self.stride, values: self.values.iter().map(|&value| convert(value)).collect() }
    }

    /// All values, the frame's too, indexed by [`slot`](Self::slot).
    #[inline]
    pub fn by_slot(&self) -> &[T] {
        &self.values
    }

    #[inline]
    pub fn by_slot_mut(&mut self) -> &mut [T] {
        &mut self.values
    }

    /// Where `cell` is stored. The frame's cells have the coordinate -1, or the width or height.
    #[inline]
    pub fn slot(&self, cell: Cell) -> usize {
        ((isize::from(cell.y) + 1) * self.stride as isize + isize::from(cell.x) + 1) as usize
    }
}

impl<T: Copy> Index<Cell> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, cell: Cell) -> &T {
        &self.values[self.slot(cell)]
    }
}

impl<T: Copy> IndexMut<Cell> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        let slot = self.slot(cell);
        &mut self.values[slot]
    }
}
