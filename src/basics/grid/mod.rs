//! Cells, directions and dense grids.

mod packed;

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

pub use packed::PackedGrid;

/// One of the four ways an ant can step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Direction {
    /// Towards smaller y.
    North,
    /// Towards greater x.
    East,
    /// Towards greater y.
    South,
    /// Towards smaller x.
    West,
}

const STEPS: &[Cell; 4] = &[Cell::new(0, -1), Cell::new(1, 0), Cell::new(0, 1), Cell::new(-1, 0)];

impl Direction {
    /// All four, clockwise from north.
    pub const ALL: [Self; Self::VARIANTS.len()] = *Self::VARIANTS.as_array().unwrap();

    /// The way back.
    #[inline]
    pub fn opposite(self) -> Self {
        self.turned(2)
    }

    /// What a step this way adds to x and y.
    #[inline]
    pub fn offset(self) -> (i32, i32) {
        STEPS[self as usize].xy()
    }

    pub(crate) fn name(self) -> &'static str {
        self.into()
    }

    /// After so many quarter turns clockwise.
    #[inline]
    pub(crate) fn turned(self, quarters: u8) -> Self {
        Self::from_bits(u64::from(self as u8 + quarters))
    }

    /// Reads the two lowest bits.
    #[inline]
    pub(crate) fn from_bits(bits: u64) -> Self {
        match bits & 3 {
            0 => Self::North,
            1 => Self::East,
            2 => Self::South,
            _ => Self::West,
        }
    }
}

/// A place on the map, or an offset between two. Cells sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Cell {
    pub y: i16,
    pub x: i16,
}

impl Cell {
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x: x as i16, y: y as i16 }
    }

    #[inline]
    pub fn xy(self) -> (i32, i32) {
        (i32::from(self.x), i32::from(self.y))
    }

    #[inline]
    pub fn shifted(self, (dx, dy): (i32, i32)) -> Self {
        Self::new(i32::from(self.x) + dx, i32::from(self.y) + dy)
    }

    #[inline]
    pub fn step(self, direction: Direction) -> Self {
        self.shifted(direction.offset())
    }

    #[inline]
    pub fn offset_to(self, other: Self) -> (i32, i32) {
        (i32::from(other.x) - i32::from(self.x), i32::from(other.y) - i32::from(self.y))
    }

    #[inline]
    pub fn distance_squared(self, other: Self) -> u32 {
        let (dx, dy) = self.offset_to(other);
        dx.unsigned_abs().pow(2) + dy.unsigned_abs().pow(2)
    }

    /// Whether `other` is within `radius` in a straight line, the radius included.
    #[inline]
    pub fn within(self, radius: u32, other: Self) -> bool {
        self.distance_squared(other) <= radius * radius
    }

    /// The steps between the two on open ground.
    #[inline]
    pub fn steps_to(self, other: Self) -> u32 {
        let (dx, dy) = self.offset_to(other);
        dx.unsigned_abs() + dy.unsigned_abs()
    }

    /// A number that no other cell has, to draw chance by.
    #[inline]
    pub fn key(self) -> u64 {
        u64::from(self.y as u16) << 16 | u64::from(self.x as u16)
    }
}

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

/// One value for each cell, inside a frame one cell wide, so that looking at a neighbour never
/// needs a check for the edge.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid<T> {
    size: Size,
    /// From one row to the next.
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

    /// The values beside `cell`, in the order of [`Direction::ALL`].
    #[inline(always)]
    pub fn beside(&self, cell: Cell) -> [T; 4] {
        let (slot, stride) = (self.slot(cell), self.stride);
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
        let stretches = (0..self.size.height as i32).flat_map(move |y| {
            let row = (0..).step_by(STRETCH).zip(self.row(y).chunks(STRETCH));
            row.filter(move |(_, values)| values.iter().fold(false, |any, &value| any | wanted(value)))
                .map(move |(x, values)| (x, y, values))
        });
        let cells =
            stretches.flat_map(|(x, y, values)| (x..).zip(values).map(move |(x, &value)| (Cell::new(x, y), value)));
        cells.filter(move |&(_, value)| wanted(value))
    }

    pub fn map<U>(&self, convert: impl Fn(T) -> U) -> Grid<U> {
        Grid { size: self.size, stride: self.stride, values: self.values.iter().map(|&value| convert(value)).collect() }
    }

    /// All values, the frame's too.
    #[inline]
    pub fn by_slot(&self) -> &[T] {
        &self.values
    }

    #[inline]
    pub fn by_slot_mut(&mut self) -> &mut [T] {
        &mut self.values
    }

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
