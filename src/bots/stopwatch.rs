//! The time that counts against a bot.

use crate::platform::Instant;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::basics::sync::lock;

/// Waiting is counted in slices, so that time in which we were suspended isn't held against the bot.
pub const SLICE: Duration = Duration::from_millis(20);

/// The time that the game has spent passing on a bot's remarks. If our own output is stuck, as
/// behind a pager, the bot's soon is too.
#[derive(Clone, Default)]
pub struct OwnDelay(Arc<Mutex<(Duration, Option<Instant>)>>);

impl OwnDelay {
    pub fn during(&self, work: impl FnOnce()) {
        lock(&self.0).1 = Some(Instant::now());
        work();
        let (total, since) = &mut *lock(&self.0);
        *total += since.take().map_or(Duration::ZERO, |since| since.elapsed());
    }

    fn total(&self) -> Duration {
        let (total, since) = *lock(&self.0);
        total + since.map_or(Duration::ZERO, |since| since.elapsed())
    }
}

pub struct Stopwatch {
    used: Duration,
    last_look: (Instant, Duration),
    delay: OwnDelay,
}

impl Stopwatch {
    pub fn start(delay: &OwnDelay) -> Self {
        Self { used: Duration::ZERO, last_look: (Instant::now(), delay.total()), delay: delay.clone() }
    }

    /// Must be asked about once a [`SLICE`].
    pub fn used(&mut self) -> Duration {
        let (now, delayed) = (Instant::now(), self.delay.total());
        let (then, delayed_then) = std::mem::replace(&mut self.last_look, (now, delayed));
        self.used += (now - then).saturating_sub(delayed.saturating_sub(delayed_then)).min(4 * SLICE);
        self.used
    }
}
