//! The least of many whole numbers, taken four at a time.
//!
//! Baseline x86-64 has such an instruction only for floats, so the numbers are compared as the floats that have their bits.

use bytemuck::cast;
use wide::{f32x4, i32x4};

/// Floats below this one are slow, or count as 0.
const LEAST_NORMAL: i32 = f32::MIN_POSITIVE.to_bits() as i32;

pub struct Minimum(f32x4);

impl Minimum {
    pub const NONE: Self = Self(f32x4::new([f32::MAX; 4]));

    /// Each must be from 0 to 2^30.
    #[inline(always)]
    pub fn include(&mut self, numbers: i32x4) {
        self.0 = self.0.fast_min(cast(numbers + LEAST_NORMAL));
    }

    #[inline(always)]
    pub fn value(self) -> i32 {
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
        for (least, lane) in
            [0, 1, 12_345, (1 << 30) - 1].into_iter().flat_map(|least| (0..8).map(move |lane| (least, lane)))
        {
            let mut minimum = Minimum::NONE;
            for first in [0, 4] {
                minimum.include(i32x4::new(std::array::from_fn(|at| least + i32::from(first + at != lane))));
            }
            assert_eq!(minimum.value(), least, "in lane {lane}");
        }
    }
}
