//! Cells, and the four directions in which an ant steps from one to the next.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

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

/// The offset of each [`Direction`]. A table needs no branch, and which way an ant steps can't be predicted.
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

    /// The direction after so many quarter turns clockwise.
    #[inline]
    pub(crate) fn turned(self, quarters: u8) -> Self {
        Self::from_bits(u64::from(self as u8 + quarters))
    }

    /// The direction whose number is in the two lowest bits.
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
