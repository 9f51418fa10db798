//! Where ants have walked and died since the match began.

use std::ops::Index;

use crate::basics::grid::{Cell, Grid, PackedGrid};
use crate::battle::{Action, Match};

pub struct Heatmaps(Grid<Footfall>);

pub struct PackedHeatmaps(PackedGrid<Footfall>);

impl PackedHeatmaps {
    pub fn unpacked(&self) -> Heatmaps {
        Heatmaps(self.0.unpacked())
    }

    pub fn bytes(&self) -> usize {
        self.0.bytes()
    }
}

/// Side by side, as each ant touches most of them on every tick.
#[derive(Clone, Copy, Default)]
pub struct Footfall {
    pub steps: u16,
    /// East and south: a running mean of the steps on which pheromone was laid.
    pub flow: [i8; 2],
    /// A bit for each colony that has stood here.
    visitors: u8,
    pub deaths: u8,
}

impl Heatmaps {
    pub fn new(game: &Match) -> Self {
        let mut heatmaps = Self(Grid::filled(game.board().size(), Footfall::default()));
        heatmaps.record(game);
        heatmaps
    }

    /// To be called after every tick.
    pub fn record(&mut self, game: &Match) {
        game.choices().for_each(|(ant, _, choice)| {
            let here = &mut self.0[ant.cell];
            here.visitors |= 1 << ant.colony;
            here.steps = here.steps.saturating_add(ant.last_move.is_some().into());
            if let (Action::MarkAndMove(_), Some(way)) = (choice.action, ant.last_move) {
                let mean = |old: i8, step: i32| ((i32::from(old) * 7 + step * 127) / 8) as i8;
                here.flow = [mean(here.flow[0], way.offset().0), mean(here.flow[1], way.offset().1)];
            }
        });
        for duel in &game.log().duels {
            let here = &mut self.0[duel.cell];
            here.deaths = here.deaths.saturating_add(1);
            here.visitors |= 1 << duel.loser.colony();
        }
    }

    /// An ant senses its own cell and the four beside it.
    pub fn has_sensed(&self, colony: usize, cell: Cell) -> bool {
        let visitors = self.0.beside(cell).iter().fold(self.0[cell].visitors, |all, beside| all | beside.visitors);
        visitors >> colony & 1 == 1
    }

    pub fn packed(&self) -> PackedHeatmaps {
        PackedHeatmaps(PackedGrid::of(&self.0, |footfall| footfall.visitors == 0))
    }
}

impl Index<Cell> for Heatmaps {
    type Output = Footfall;

    #[inline]
    fn index(&self, cell: Cell) -> &Footfall {
        &self.0[cell]
    }
}
