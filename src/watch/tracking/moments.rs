//! Moments of a match that are kept as it is played or read, so that going back to any tick is quick.

use std::sync::Arc;

use super::heatmaps::PackedHeatmaps;
use super::recent::Recent;
use super::traces::Traces;
use crate::battle::Match;
use crate::replay::Bookmark;

const MOST_BYTES: usize = 256 << 20;
/// Without its takings, a `Recent` takes roughly this much memory at most.
const RECENT_BYTES: usize = 100 << 10;
/// A moment is kept after this many ant-steps of work, which take well under a tenth of a second to play again.
const WORK_BETWEEN: u64 = 800_000;
/// Besides its ants, a tick takes about as long as this many ant-steps.
const WORK_OF_A_TICK: u64 = 3000;
/// Keeping a moment looks at every cell, which takes about one ant-step for this many cells.
const CELLS_PER_STEP: u64 = 2;

pub struct Moment {
    pub bookmark: Bookmark,
    heatmaps: PackedHeatmaps,
    recent: Recent,
    /// The work that it takes to play the match up to this moment.
    work: u64,
    bytes: usize,
}

impl Moment {
    pub fn traces(&self) -> Traces {
        Traces { heatmaps: self.heatmaps.unpacked(), recent: self.recent.clone() }
    }
}

#[derive(Clone)]
pub struct Moments {
    /// The earliest comes first. A clone shares the moments with its original.
    kept: Vec<Arc<Moment>>,
    most_bytes: usize,
    /// The work up to the last moment that was offered, which may have been too large to keep.
    last_work: u64,
}

impl Default for Moments {
    fn default() -> Self {
        Self::within(MOST_BYTES)
    }
}

impl Moments {
    pub fn within(most_bytes: usize) -> Self {
        Self { kept: Vec::new(), most_bytes, last_work: 0 }
    }

    pub fn is_due(&self, game: &Match) -> bool {
        let cells = game.board().size().area() as u64;
        // On a huge map, moments lie farther apart, or keeping them would take longer than playing.
        let work_between = WORK_BETWEEN.max(cells / CELLS_PER_STEP);
        work(game.tick(), game.ant_steps()) >= self.last_work + work_between
    }

    /// If there is no room, older moments give way where they lie closest together.
    pub fn keep(&mut self, bookmark: Bookmark, traces: &Traces) {
        let heatmaps = traces.heatmaps.packed();
        let recent = traces.recent.clone();
        let bytes = bookmark.bytes() + heatmaps.bytes() + RECENT_BYTES + recent.takings().bytes();
        self.last_work = work(bookmark.tick(), bookmark.ant_steps());
        self.kept.push(Arc::new(Moment { bookmark, heatmaps, recent, work: self.last_work, bytes }));
        while self.bytes() > self.most_bytes {
            self.kept.remove(self.least_missed());
        }
    }

    /// The last moment that is no later than `tick`.
    pub fn before(&self, tick: u32) -> Option<&Moment> {
        self.kept.iter().rfind(|moment| moment.bookmark.tick() <= tick).map(Arc::as_ref)
    }

    pub fn bytes(&self) -> usize {
        self.kept.iter().map(|moment| moment.bytes).sum()
    }

    /// The place of the moment that would leave the shortest gap. The last two are spared as long as there are
    /// others, as a step back starts from one of them.
    fn least_missed(&self) -> usize {
        let gap_without = |place: usize| {
            let before = if place == 0 { 0 } else { self.kept[place - 1].work };
            self.kept[place + 1].work - before
        };
        (0..self.kept.len().saturating_sub(2)).min_by_key(|&place| gap_without(place)).unwrap_or(0)
    }
}

fn work(ticks: u32, ant_steps: u64) -> u64 {
    ant_steps + WORK_OF_A_TICK * u64::from(ticks)
}
