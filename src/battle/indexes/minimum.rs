//! The least of many whole numbers, taken four at a time.
//!
//! Baseline x86-64 has such an instruction only for floats. Positive floats are ordered as their bits
//! are, so the numbers are compared as the floats that have the same bits.

use bytemuck::cast;
use wide::{f32x4, i32x4};

/// This is added to every number, because floats below it are slow or count as 0.
const LEAST_NORMAL: i32 = f32::MIN_POSITIVE.to_bits() as i32;

pub struct Minimum(f32x4);

impl Minimum {
    pub const NONE: Self = Self(f32x4::new([f32::MAX; 4]));

    /// Each number must be from 0 to 2^30.
    #[inline(always)]
    pub fn include(&mut self, numbers: i32x4) {
        self.0 = self.0.fast_min(cast(numbers + LEAST_NORMAL));
    }

    #[inline(always)]
    pub fn value(self) -> i32 {
        // The lanes are compared with their halves swapped, and then with their neighbours swapped.
        let [a, b, c, d] = self.0.to_array();
        let [a, b, c, d] = self.0.fast_min(f32x4::new([c, d, a, b])).to_array();
        let [least, ..] = f32x4::new([a, b, c, d]).fast_min(f32x4::new([b, a, d, c])).to_array();
        least.to_bits() as i32 - LEAST_NORMAL
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_is_found_in_any_lane_and_at_both_ends_of_the_range() {
        for least in [0, 1, 12_345, (1 << 30) - 1] {
            for lane in 0..8 {
                let mut numbers = [least + 1; 8];
                numbers[lane] = least;
                let mut minimum = Minimum::NONE;
                let (fours, _) = numbers.as_chunks::<4>();
                for &four in fours {
                    minimum.include(i32x4::new(four));
                }
                assert_eq!(minimum.value(), least, "in lane {lane}");
            }
        }
    }
}
