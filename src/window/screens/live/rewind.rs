//! The past of a live match, played from its own recording while the match waits.

use crate::basics::error::Result;
use crate::watch::tracking::Playback;
use crate::window::story::Run;

pub struct Rewind {
    playback: Playback,
    /// The tick at which the match waits.
    present: u32,
    /// Until the first seek has arrived the present stays on screen, or the whole match would flash by.
    has_arrived: bool,
}

impl Rewind {
    /// On its way to `tick`.
    pub fn of(run: &Run, tick: u32) -> Result<Self> {
        Ok(Self { playback: run.past(tick)?, present: run.session().game().tick(), has_arrived: false })
    }

    pub fn playback(&self) -> &Playback {
        &self.playback
    }

    pub fn shown(&self) -> Option<&Playback> {
        self.has_arrived.then_some(&self.playback)
    }

    pub fn seek(&mut self, tick: u32) {
        self.playback.seek(tick);
    }

    /// To be called once a frame. Says whether the tick that is shown has jumped.
    pub fn work(&mut self) -> bool {
        let has_jumped = self.playback.work();
        self.has_arrived |= !self.playback.is_seeking();
        has_jumped && self.has_arrived
    }

    /// Whether the next tick is the present, or all that follows is missing from the recording.
    pub fn is_at_its_end(&self) -> bool {
        let tick = self.playback.game().tick();
        !self.playback.is_seeking() && (tick + 1 >= self.present || tick >= self.playback.length())
    }

    /// Plays a tick, and says whether it did.
    pub fn advance(&mut self) -> bool {
        self.playback.advance()
    }
}
