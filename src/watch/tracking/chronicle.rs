//! What is written down the first time that a match is gone through, whether it is played live or read from a replay.

use super::history::History;
use super::moments::Moments;
use super::traces::Traces;
use crate::battle::Match;
use crate::replay::Bookmark;

/// A chronicle covers the whole match so far, and stays as it is when a view goes back.
#[derive(Clone)]
pub struct Chronicle {
    pub history: History,
    pub moments: Moments,
}

impl Chronicle {
    pub fn new(game: &Match) -> Self {
        Self { history: History::new(game), moments: Moments::default() }
    }

    /// Call this after every tick, once `traces` have recorded it. `make_bookmark` copies the match, so it is called
    /// only when a moment is due.
    pub fn record(&mut self, game: &Match, traces: &Traces, make_bookmark: impl FnOnce() -> Option<Bookmark>) {
        self.history.record(game, &traces.recent);
        if self.moments.is_due(game)
            && let Some(bookmark) = make_bookmark()
        {
            self.moments.keep(bookmark, traces);
        }
    }
}
