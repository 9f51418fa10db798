//! The game's side of one ant's instance.

use wasmi::{Memory, StoreLimits};

use super::interface::NewsItem;
use crate::battle::Decision;

#[derive(Default)]
pub struct Host {
    pub limits: StoreLimits,
    /// The memory is not known yet while the module's start function runs.
    pub memory: Option<Memory>,
    pub news: Vec<NewsItem>,
    /// The order and the flags that the ant has set on this tick.
    pub decision: Decision,
    pub note: Vec<u8>,
    pub has_new_note: bool,
    /// The lines of this tick, and how many may be kept. The ant is not told when there is no more room.
    pub log: Vec<Vec<u8>>,
    pub log_room: usize,
    /// The fuel for this tick that the engine has not been given yet.
    pub spare_fuel: u64,
}
