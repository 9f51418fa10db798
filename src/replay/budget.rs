//! Keeps the work and memory that a replay can ask for in proportion to its size.
//!
//! Writer and reader add up the same estimate, in units of about one ant's step. The writer pads a
//! file that is too small for it, so the reader can refuse any that is. Lowering a cost here is
//! safe; raising one would shut out stored replays.

use super::entry::ReplayEntry;
use crate::basics::grid::Size;
use crate::battle::{Intervention, Match, Trail};
use crate::settings::Settings;

/// Any file may ask for this much work, however small it is.
const FREE_WORK: u64 = 60_000_000;
const WORK_PER_FILE_BYTE: u64 = 1000;
/// What an entry costs if it needs no look at the ants or the map.
const SIMPLE_ENTRY: u64 = 100;

#[derive(Clone, Copy)]
pub struct ReplayBudget {
    work: u64,
}

impl ReplayBudget {
    /// The work of setting the match up.
    pub fn of_start(settings: &Settings, size: Size) -> Self {
        let colonies = u64::from(settings.colonies);
        // Each colony has a grid of pheromone, beside those that all share.
        let grids = colonies + 4;
        let ants = colonies * u64::from(settings.workers + settings.commanders);
        Self { work: size.area() as u64 * grids + 50 * ants }
    }

    /// Adds the work of an entry. `game` is as it was just before the entry.
    pub fn add(&mut self, entry: &ReplayEntry, game: &Match) {
        self.work += cost_of_entry(entry, game);
    }

    /// The budget as it will be after [`ReplayEntry::End`].
    pub fn with_end(self) -> Self {
        Self { work: self.work + SIMPLE_ENTRY }
    }

    pub fn least_file_bytes(self) -> usize {
        (self.work.saturating_sub(FREE_WORK) / WORK_PER_FILE_BYTE) as usize
    }
}

fn cost_of_entry(entry: &ReplayEntry, game: &Match) -> u64 {
    match entry {
        ReplayEntry::Tick(_) => {
            let clearing_the_ids = game.id_bound() as u64 / 16;
            500 + cost_of_ants(game) + clearing_the_ids + cost_of_trail_searches(game)
        }
        ReplayEntry::Checksum(_) => {
            let hashing_the_trails = steps_of_trails(game, |_| true) / 256;
            SIMPLE_ENTRY + cost_of_ants(game) + cost_of_sweeping_the_map(game) + hashing_the_trails
        }
        ReplayEntry::Intervention(Intervention::Paint { radius, .. }) => {
            let painted_cells = u64::from(*radius).min(1000).pow(2);
            SIMPLE_ENTRY + cost_of_ants(game) / 4 + painted_cells
        }
        ReplayEntry::Intervention(Intervention::Set { key, .. }) => {
            // A new decay time rewrites every colony's pheromone.
            let rewriting = if key.to_lowercase().contains("decay") { cost_of_sweeping_the_map(game) } else { 0 };
            SIMPLE_ENTRY + key.len() as u64 + rewriting
        }
        // Spelling out a control character takes up to six bytes.
        ReplayEntry::Note(_, text) | ReplayEntry::Failure(_, text) => 50 + 8 * text.len() as u64,
        ReplayEntry::Intervention(Intervention::Colony { .. })
        | ReplayEntry::Flags(..)
        | ReplayEntry::Fuel(..)
        | ReplayEntry::End => SIMPLE_ENTRY,
    }
}

/// A commander costs more than a worker, as it calls out and has to be indexed.
fn cost_of_ants(game: &Match) -> u64 {
    game.colonies().map(|colony| u64::from(colony.workers + 4 * colony.commanders)).sum()
}

fn cost_of_sweeping_the_map(game: &Match) -> u64 {
    let grids = game.colonies().len() as u64 + 2;
    game.board().size().area() as u64 * grids / 8
}

/// An ant that painted rock has walled off may search its whole trail on every step.
fn cost_of_trail_searches(game: &Match) -> u64 {
    if game.board().rock_edits() == 0 {
        return 0;
    }
    steps_of_trails(game, |trail| trail.step_back().is_none()) / 8
}

fn steps_of_trails(game: &Match, is_counted: impl Fn(&Trail) -> bool) -> u64 {
    let trails = game.ants_with_trails().map(|(_, trail)| trail);
    trails.filter(|trail| is_counted(trail)).map(|trail| u64::from(trail.len())).sum()
}
