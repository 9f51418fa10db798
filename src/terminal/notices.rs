//! Picks the notice under the map: a replay that could not be saved, a recent warning, or a bot that is awaited.

use crate::basics::error::Result;
use crate::play::session::Session;

/// How long a warning stays on the screen.
const WARNING_TICKS: u32 = 200;

pub struct Notices<'a> {
    /// Every warning so far, the latest last.
    warnings: &'a mut Vec<String>,
    last_warning_tick: u32,
    saved: Result<()>,
}

impl<'a> Notices<'a> {
    pub fn new(warnings: &'a mut Vec<String>) -> Self {
        Self { warnings, last_warning_tick: 0, saved: Ok(()) }
    }

    /// Saves the replay once the match is over, takes the session's warnings, and returns the notice to show.
    pub fn update(&mut self, session: &mut Session) -> Option<String> {
        let tick = session.game().tick();
        if session.game().is_over() && self.saved.is_ok() {
            self.saved = session.save_recording();
        }
        for warning in session.take_warnings() {
            self.warnings.push(warning);
            self.last_warning_tick = tick;
        }
        if let Err(error) = &self.saved {
            return Some(error.to_string());
        }
        let is_recent = tick < self.last_warning_tick + WARNING_TICKS;
        if is_recent && let Some(warning) = self.warnings.last() {
            return Some(warning.clone());
        }
        session.awaited()?.remark(session.game())
    }

    /// An error if the replay could not be saved.
    pub fn into_saving_outcome(self) -> Result<()> {
        self.saved
    }
}
