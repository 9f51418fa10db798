//! The game's side of one ant's instance.

use wasmi::{Global, Memory, StoreLimits};

use super::interface::NewsItem;
use crate::battle::Decision;

#[derive(Default)]
pub struct Host {
    pub limits: StoreLimits,
    /// These are known once the instance is made, which is before any of its code runs.
    pub memory: Option<Memory>,
    pub fuel: Option<Global>,
    pub news: Vec<NewsItem>,
    /// The order and the flags that the ant has set on this tick.
    pub decision: Decision,
    pub note: Vec<u8>,
    pub has_new_note: bool,
    /// The lines of this tick, and how many may be kept. The ant is not told when there is no more room.
    pub log: Vec<Vec<u8>>,
    pub log_room: usize,
}
