//! What a match has left behind by one tick, which a view shows along with the match.

use super::heatmaps::Heatmaps;
use super::recent::Recent;
use crate::battle::Match;

/// Traces belong to one tick, so going back in a match takes them back too.
pub struct Traces {
    pub heatmaps: Heatmaps,
    pub recent: Recent,
}

impl Traces {
    pub fn new(game: &Match) -> Self {
        Self { heatmaps: Heatmaps::new(game), recent: Recent::new(game) }
    }

    /// Call this after every tick.
    pub fn record(&mut self, game: &Match) {
        self.heatmaps.record(game);
        self.recent.record(game);
    }
}
