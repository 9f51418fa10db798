//! An ant's compass: places are reckoned from its anthill, and headings in 32 points.

use crate::basics::chance::Chance;
use crate::basics::grid::Cell;

/// An ant reckons every place from its anthill.
pub const HOME: Cell = Cell::new(0, 0);

/// The sines of the first 16 headings, in percent.
const HALF_A_SINE: [i32; 16] = [0, 20, 38, 56, 71, 83, 92, 98, 100, 98, 92, 83, 71, 56, 38, 20];

/// One of 32 headings, clockwise from north. The step from one to the next is a point.
#[derive(Clone, Copy, Default)]
pub struct Bearing(u8);

impl Bearing {
    pub fn random(chance: &mut Chance) -> Self {
        Self(chance.below(32) as u8)
    }

    /// The heading from home to `place`.
    pub fn of(place: Cell) -> Self {
        let (x, y) = place.xy();
        // `along` and `across` measure the place against the heading that opens its quarter of the compass.
        let (quarter, along, across) = match (x, y) {
            (0.., ..0) => (Self(0), -y, x),
            (0.., 0..) => (Self(8), x, y),
            (..0, 0..) => (Self(16), y, -x),
            (..0, ..0) => (Self(24), -x, -y),
        };
        let alignment = |&points: &usize| HALF_A_SINE[8 - points] * along + HALF_A_SINE[points] * across;
        let points = (0..9).max_by_key(alignment).unwrap_or_default();
        quarter.turned(points as i32)
    }

    /// Turns clockwise, or anticlockwise if `points` is negative.
    pub fn turned(self, points: i32) -> Self {
        Self((i32::from(self.0) + points).rem_euclid(32) as u8)
    }

    /// Turns to either side, by any number of points up to `most`.
    #[inline]
    pub fn veered(self, most: i32, chance: &mut Chance) -> Self {
        self.turned(chance.between(-most, most))
    }

    /// Turns to either side, by exactly `points`.
    pub fn turned_either_way(self, points: i32, chance: &mut Chance) -> Self {
        self.turned(if chance.percent(50) { points } else { -points })
    }

    /// The nearest of `count` evenly spread headings.
    pub fn nearest_of(self, count: u8) -> Self {
        let apart = 32 / count;
        Self((self.0 + apart / 2) / apart * apart % 32)
    }

    /// The offset that lies `cells` away on this heading.
    pub fn reach(self, cells: i32) -> (i32, i32) {
        let east = self.sine_in_percent() * cells / 100;
        let south = self.turned(-8).sine_in_percent() * cells / 100;
        (east, south)
    }

    #[inline]
    fn sine_in_percent(self) -> i32 {
        let sign = if self.0 < 16 { 1 } else { -1 };
        sign * HALF_A_SINE[usize::from(self.0 % 16)]
    }
}
