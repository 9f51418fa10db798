//! Where ants have walked and died since the match began.

use crate::battle::Match;
use crate::grid::Grid;

#[derive(Clone)]
pub struct Heatmaps {
    pub traffic: Grid<u16>,
    pub deaths: Grid<u8>,
}

impl Heatmaps {
    pub fn new(game: &Match) -> Self {
        let size = game.board().size();
        Self { traffic: Grid::filled(size, 0), deaths: Grid::filled(size, 0) }
    }

    /// To be called after every tick.
    pub fn record(&mut self, game: &Match) {
        game.ants().for_each(|ant| {
            let steps = &mut self.traffic[ant.cell];
            *steps = steps.saturating_add(ant.last_move.is_some().into());
        });
        for duel in &game.log().duels {
            self.deaths[duel.cell] = self.deaths[duel.cell].saturating_add(1);
        }
    }
}
