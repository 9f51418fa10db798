//! A match being played, with all that attends it.

use std::sync::Arc;

use crate::battle::{Intervention, Match};
use crate::error::Result;
use crate::map::Map;
use crate::setup::Setup;

pub struct Session {
    game: Match,
    map: Arc<Map>,
}

impl Session {
    pub fn start(setup: &Setup) -> Result<Self> {
        let map = Arc::new(setup.map()?);
        Ok(Self { game: setup.start(&map), map })
    }

    pub fn game(&self) -> &Match {
        &self.game
    }

    /// As it was at the start.
    pub fn map(&self) -> &Arc<Map> {
        &self.map
    }

    /// Plays a tick, and says whether it did.
    pub fn advance(&mut self) -> bool {
        let running = !self.game.is_over();
        self.game.step();
        running
    }

    /// Does nothing once the match is over.
    pub fn intervene(&mut self, intervention: Intervention) -> Result<()> {
        if self.game.is_over() { Ok(()) } else { self.game.intervene(&intervention) }
    }
}
