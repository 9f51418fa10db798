//! The game's side of one ant's instance.

use wasmi::{Memory, StoreLimits};

use crate::battle::Decision;

#[derive(Default)]
pub struct Host {
    pub limits: StoreLimits,
    pub memory: Option<Memory>,
    pub news: Vec<[i32; 3]>,
    pub decision: Decision,
    pub note: Vec<u8>,
    pub has_new_note: bool,
    /// The lines of this tick, and how many may be kept. The ant is not told when there is no more room.
    pub log: Vec<Vec<u8>>,
    pub log_room: usize,
    /// The fuel for this tick that the engine has not been given yet.
    pub spare_fuel: u64,
}
