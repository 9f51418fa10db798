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

/// The counts of one cell. They lie side by side, as each ant touches most of them on every tick.
#[derive(Clone, Copy, Default)]
pub struct Footfall {
    pub steps: u16,
    /// A running mean, towards the east and the south, of the steps on which pheromone was laid.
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

    /// Call this after every tick.
    pub fn record(&mut self, game: &Match) {
        // Over all the ants, `for_each` is faster than `for`, as it runs a plain loop for each of their tables.
        game.choices().for_each(|(ant, _, choice)| {
            let here = &mut self.0[ant.cell];
            here.visitors |= 1 << ant.colony;
            here.steps = here.steps.saturating_add(u16::from(ant.last_move.is_some()));
            if let Action::MarkAndMove(_) = choice.action
                && let Some(way) = ant.last_move
            {
                let (east, south) = way.offset();
                here.flow = [flow_after(here.flow[0], east), flow_after(here.flow[1], south)];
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
        visitors & (1 << colony) != 0
    }

    pub fn packed(&self) -> PackedHeatmaps {
        PackedHeatmaps(PackedGrid::of(&self.0, |footfall| footfall.visitors == 0))
    }
}

/// Moves `flow` an eighth of the way towards `step`, which is -1, 0 or 1 and is scaled to fill an `i8`.
#[inline]
fn flow_after(flow: i8, step: i32) -> i8 {
    ((i32::from(flow) * 7 + step * i32::from(i8::MAX)) / 8) as i8
}

impl Index<Cell> for Heatmaps {
    type Output = Footfall;

    #[inline]
    fn index(&self, cell: Cell) -> &Footfall {
        &self.0[cell]
    }
}
