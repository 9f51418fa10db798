//! The limits and rates that no setting changes.

pub const TICKS_PER_SECOND: u32 = 20;
pub const MAX_COLONIES: usize = 8;
pub const MAX_ANTS: u64 = 2_000_000;
