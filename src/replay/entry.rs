//! What the blocks after the first hold, in the order in which it happened.

use serde::{Deserialize, Serialize};

use super::container::Format;
use crate::battle::{AntId, Flags, Fuel, Intervention};

/// Entries are stored as postcard, which numbers the variants, so new ones go at the end.
#[derive(Serialize, Deserialize)]
pub enum ReplayEntry {
    /// A byte for each living ant; see [`moves`](super::moves).
    Tick(Vec<u8>),
    /// A new note on an ant, left on the tick that follows.
    Note(AntId, String),
    /// Why a colony's controller fails on the tick that follows.
    Failure(usize, String),
    Intervention(Intervention),
    Checksum(u64),
    End,
    /// From format 2. A colony's flags, as its queen moves them on the tick that follows.
    Flags(usize, Flags),
    /// From format 2. What a sandboxed colony has used, with the tick that follows.
    Fuel(usize, Fuel),
}

impl ReplayEntry {
    /// The first entry of `bytes`, and what follows it.
    pub fn take(format: Format, bytes: &[u8]) -> postcard::Result<(Self, &[u8])> {
        let (entry, rest) = postcard::take_from_bytes(bytes)?;
        let is_in_format = match format {
            Format::V1 => !matches!(entry, Self::Flags(..) | Self::Fuel(..)),
            Format::V2 | Format::V3 => true,
        };
        if is_in_format { Ok((entry, rest)) } else { Err(postcard::Error::DeserializeBadEnum) }
    }
}

/// Gives `bytes` with the encoding of `value` at their end.
pub fn appended(bytes: Vec<u8>, value: &impl Serialize) -> Vec<u8> {
    postcard::to_extend(value, bytes).expect("memory takes any of our values")
}
