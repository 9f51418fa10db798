//! The time that counts against a bot.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::basics::sync::lock;
use crate::platform::Instant;

/// Waiting is counted in slices, so that time in which the game was suspended isn't held against the bot.
pub const SLICE: Duration = Duration::from_millis(20);
/// A longer gap between two looks at a stopwatch means that the game was suspended, and counts as only this long.
const LONGEST_GAP: Duration = SLICE.saturating_mul(4);

/// The time that the game has spent passing on a bot's remarks. The bot isn't charged for it: if the game's own output
/// is stuck, as behind a pager, the bot's soon is too.
#[derive(Clone, Default)]
pub struct OwnDelay(Arc<Mutex<Delays>>);

#[derive(Default)]
struct Delays {
    ended: Duration,
    ongoing_since: Option<Instant>,
}

impl OwnDelay {
    pub fn during(&self, work: impl FnOnce()) {
        lock(&self.0).ongoing_since = Some(Instant::now());
        work();
        let mut delays = lock(&self.0);
        if let Some(since) = delays.ongoing_since.take() {
            delays.ended += since.elapsed();
        }
    }

    fn total(&self) -> Duration {
        let delays = lock(&self.0);
        delays.ended + delays.ongoing_since.map_or(Duration::ZERO, |since| since.elapsed())
    }
}

pub struct Stopwatch {
    used: Duration,
    delay: OwnDelay,
    last_look: Instant,
    delay_at_last_look: Duration,
}

impl Stopwatch {
    pub fn start(delay: &OwnDelay) -> Self {
        Self {
            used: Duration::ZERO,
            delay: delay.clone(),
            last_look: Instant::now(),
            delay_at_last_look: delay.total(),
        }
    }

    /// Call this about once a [`SLICE`], or some of the time is not counted.
    pub fn used(&mut self) -> Duration {
        let now = Instant::now();
        let delay = self.delay.total();
        let new_delay = delay.saturating_sub(self.delay_at_last_look);
        let gap = (now - self.last_look).saturating_sub(new_delay);
        self.used += gap.min(LONGEST_GAP);
        self.last_look = now;
        self.delay_at_last_look = delay;
        self.used
    }
}
