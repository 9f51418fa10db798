//! Where ants have walked and died since the match began.

use std::ops::Index;

use super::explored::Explored;
use crate::basics::grid::{Cell, Grid, PackedGrid};
use crate::battle::{Action, Match};

pub struct Heatmaps {
    cells: Grid<Footfall>,
    explored: Explored,
}

pub struct PackedHeatmaps {
    cells: PackedGrid<Footfall>,
    explored: Explored,
}

impl PackedHeatmaps {
    pub fn unpacked(&self) -> Heatmaps {
        Heatmaps { cells: self.cells.unpacked(), explored: self.explored.clone() }
    }

    pub fn bytes(&self) -> usize {
        self.cells.bytes() + self.explored.bytes()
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
        let size = game.board().size();
        let mut heatmaps =
            Self { cells: Grid::filled(size, Footfall::default()), explored: Explored::nothing_of(size) };
        heatmaps.record(game);
        heatmaps
    }

    /// Call this after every tick.
    pub fn record(&mut self, game: &Match) {
        // Over all the ants, `for_each` is faster than `for`, as it runs a plain loop for each of their tables.
        game.choices().for_each(|(ant, _, choice)| {
            let here = &mut self.cells[ant.cell];
            if here.visitors & (1 << ant.colony) == 0 {
                here.visitors |= 1 << ant.colony;
                self.explored.uncover_round(ant.colony(), ant.cell);
            }
            here.steps = here.steps.saturating_add(u16::from(ant.last_move.is_some()));
            if let Action::MarkAndMove(_) = choice.action
                && let Some(way) = ant.last_move
            {
                let (east, south) = way.offset();
                here.flow = [flow_after(here.flow[0], east), flow_after(here.flow[1], south)];
            }
        });
        for duel in &game.log().duels {
            let here = &mut self.cells[duel.cell];
            here.deaths = here.deaths.saturating_add(1);
            here.visitors |= 1 << duel.loser.colony();
        }
    }

    pub fn explored(&self) -> &Explored {
        &self.explored
    }

    pub fn packed(&self) -> PackedHeatmaps {
        let cells = PackedGrid::of(&self.cells, |footfall| footfall.visitors == 0);
        PackedHeatmaps { cells, explored: self.explored.clone() }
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
        &self.cells[cell]
    }
}
