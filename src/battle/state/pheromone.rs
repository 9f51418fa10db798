//! One colony's pheromone.

use bevy_ecs::prelude::*;

use crate::basics::grid::{Cell, Grid, PackedGrid, Size};

/// A cell's count is the number of marks left on it. They run out one after another, each in `decay_ticks`.
///
/// Each cell holds only the tick on which its last mark runs out, so decay takes no work. A count
/// stops growing where that tick would pass `u32::MAX`, which is above 350,000 at any decay time.
#[derive(Component, Clone)]
pub struct Pheromone {
    runs_out: Grid<u32>,
    decay_ticks: u32,
}

pub struct PackedPheromone {
    runs_out: PackedGrid<u32>,
    decay_ticks: u32,
}

impl PackedPheromone {
    pub fn unpacked(&self) -> Pheromone {
        Pheromone { runs_out: self.runs_out.unpacked(), decay_ticks: self.decay_ticks }
    }

    pub fn bytes(&self) -> usize {
        self.runs_out.bytes()
    }
}

impl Pheromone {
    pub(in crate::battle) fn new(size: Size, decay_ticks: u32) -> Self {
        Self { runs_out: Grid::filled(size, 0), decay_ticks }
    }

    /// A small copy, which leaves out the marks that have run out by `now`.
    pub(in crate::battle) fn packed(&self, now: u32) -> PackedPheromone {
        let runs_out = PackedGrid::of(&self.runs_out, |runs_out| runs_out <= now);
        PackedPheromone { runs_out, decay_ticks: self.decay_ticks }
    }

    #[inline]
    pub fn count(&self, cell: Cell, now: u32) -> u32 {
        self.ticks_left(cell, now).div_ceil(self.decay_ticks)
    }

    /// The counts beside `cell`, cut off at `most`, unless all four are 0.
    #[inline(always)]
    pub fn counts_beside(&self, cell: Cell, now: u32, most: u32) -> Option<[u32; 4]> {
        let [north, east, south, west] = self.runs_out.beside(cell);
        let last_to_run_out = north.max(east).max(south.max(west));
        if last_to_run_out <= now {
            return None;
        }
        // A count is the number of decay periods that it outlasts. A few comparisons are quicker than a division.
        let count = |runs_out: u32| (0..most).map(|lost| u32::from(runs_out > now + lost * self.decay_ticks)).sum();
        Some([count(north), count(east), count(south), count(west)])
    }

    #[inline]
    pub fn ticks_left(&self, cell: Cell, now: u32) -> u32 {
        self.runs_out[cell].saturating_sub(now)
    }

    /// Every marked cell, with the ticks until it is clean.
    pub fn marked(&self, now: u32) -> impl Iterator<Item = (Cell, u32)> {
        self.runs_out.matching(move |runs_out| runs_out > now).map(move |(cell, runs_out)| (cell, runs_out - now))
    }

    #[inline]
    pub(in crate::battle) fn mark(&mut self, cell: Cell, now: u32) {
        let runs_out = &mut self.runs_out[cell];
        *runs_out = (*runs_out).max(now).saturating_add(self.decay_ticks);
    }

    pub(in crate::battle) fn wipe(&mut self, cell: Cell) {
        self.runs_out[cell] = 0;
    }

    /// Changes the decay time. Every cell keeps its count, and how far along it is to losing one.
    pub(in crate::battle) fn set_decay(&mut self, decay_ticks: u32, now: u32) {
        if decay_ticks == self.decay_ticks {
            return;
        }
        let marked: Vec<_> = self.marked(now).collect();
        for (cell, ticks_left) in marked {
            let rescaled = (u64::from(ticks_left) * u64::from(decay_ticks)).div_ceil(self.decay_ticks.into());
            self.runs_out[cell] = now.saturating_add(rescaled.try_into().unwrap_or(u32::MAX));
        }
        self.decay_ticks = decay_ticks;
    }
}
