//! Repeatable chance.
//!
//! Every draw is a pure function of the seed and of what it is for (a tick, an ant, a cell), so
//! neither threads nor the order of entities can shift it. The generator is SplitMix64, kept here
//! because stored replays depend on it never changing.

use sha2::{Digest, Sha256};

use crate::basics::error::{Error, Result};
use crate::basics::escape::quoted;

/// SplitMix64 moves its state on by this much for each number.
const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

/// A private source of chance. The same match always deals the same numbers.
#[derive(Clone, Debug)]
pub struct Chance(u64);

/// The separate streams that one seed gives rise to.
#[derive(Clone, Copy)]
pub(crate) enum Stream {
    Map = 1,
    Rules = 2,
    Seating = 3,
    Simon = 4,
}

impl Chance {
    /// A whole number from 0 up to, but without, `bound`; 0 if `bound` is 0.
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        self.below_wide(u64::from(bound)) as u32
    }

    /// True `percent` times in a hundred.
    #[inline]
    pub fn percent(&mut self, percent: u32) -> bool {
        self.below(100) < percent
    }

    /// One of `items`, each as likely as the next; `None` if there are none.
    #[inline]
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below_wide(items.len() as u64) as usize).copied()
    }

    pub(crate) fn new(seed: u64, stream: Stream) -> Self {
        Self(mix(seed)).fork(stream as u64)
    }

    pub(crate) fn of_colony(seed: u64, colony: usize) -> Self {
        Self(mix(u64::from(colony_seed(seed, colony))))
    }

    /// An independent stream for `key`, which leaves this one as it is.
    #[inline]
    pub(crate) fn fork(&self, key: u64) -> Self {
        Self(mix(self.0 ^ key.wrapping_add(1).wrapping_mul(GOLDEN_GAMMA)))
    }

    /// The lot that `key` draws in a tie. Two keys never draw the same.
    #[inline]
    pub(crate) fn lot(&self, key: u64) -> u64 {
        self.fork(key).0
    }

    #[inline]
    pub(crate) fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GOLDEN_GAMMA);
        mix(self.0)
    }

    #[inline]
    pub(crate) fn below_wide(&mut self, bound: u64) -> u64 {
        // The bits are taken as a fraction of 2^64, which scales `bound` without a division.
        ((u128::from(self.bits()) * u128::from(bound)) >> 64) as u64
    }

    /// A whole number from `low` to `high`, both included.
    #[inline]
    pub(crate) fn between(&mut self, low: i32, high: i32) -> i32 {
        let choices = (high - low + 1).max(1);
        low + self.below(choices as u32) as i32
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            let picked = self.below_wide(last as u64 + 1) as usize;
            items.swap(last, picked);
        }
    }
}

/// A colony's own seed: hashed one way and cut short, so it doesn't give the map's seed away.
pub(crate) fn colony_seed(seed: u64, colony: usize) -> u32 {
    let digest = Sha256::new().chain_update(seed.to_le_bytes()).chain_update([colony as u8]).finalize();
    u32::from_le_bytes([digest[0], digest[1], digest[2], digest[3]])
}

pub(crate) fn parse_seed(text: &str) -> Result<u64> {
    let refusal = |_| {
        Error::bad_input(format!("the seed can't be {}; it takes a whole number from 0 to {}", quoted(text), u64::MAX))
    };
    text.trim().parse().map_err(refusal)
}

/// A fresh seed, small enough to survive JSON readers that hold numbers as doubles.
pub(crate) fn draw_seed() -> u64 {
    rand::random::<u64>() >> (u64::BITS - f64::MANTISSA_DIGITS)
}

/// SplitMix64's scrambler. No two inputs give the same output.
#[inline]
pub(crate) fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}
