//! Keeps the work and memory that a replay can ask for in proportion to its size.
//!
//! Writer and reader add up the same estimate, in units of about one ant's step. The writer pads a
//! file that is too small for it, so the reader can refuse any that is. Lowering a cost here is
//! safe; raising one would shut out stored replays.

use super::entry::ReplayEntry;
use crate::basics::grid::Size;
use crate::battle::{Intervention, Match, Trail};
use crate::settings::Settings;

const FREE: u64 = 60_000_000;
const PER_FILE_BYTE: u64 = 1000;
const END: u64 = 100;

#[derive(Clone, Copy)]
pub struct ReplayBudget(u64);

impl ReplayBudget {
    pub fn of_start(settings: &Settings, size: Size) -> Self {
        let colonies = u64::from(settings.colonies);
        Self(size.area() as u64 * (colonies + 4) + 50 * colonies * u64::from(settings.workers + settings.commanders))
    }

    /// `game` is as it was just before the entry.
    pub fn add(&mut self, entry: &ReplayEntry, game: &Match) {
        let ants = || game.colonies().map(|colony| u64::from(colony.workers + 4 * colony.commanders)).sum::<u64>();
        let sweep = || game.board().size().area() as u64 * (game.colonies().len() as u64 + 2) / 8;
        let steps = |counts: fn(&Trail) -> bool| {
            game.ants_with_trails()
                .filter(|(_, trail)| counts(trail))
                .map(|(_, trail)| u64::from(trail.len()))
                .sum::<u64>()
        };
        // An ant that is walled off may search its whole trail on every step.
        let searches =
            || if game.board().rock_edits() == 0 { 0 } else { steps(|trail| trail.step_back().is_none()) / 8 };
        self.0 += match entry {
            ReplayEntry::Tick(_) => 500 + ants() + game.id_bound() as u64 / 16 + searches(),
            ReplayEntry::Checksum(_) => 100 + ants() + sweep() + steps(|_| true) / 256,
            ReplayEntry::Intervention(Intervention::Paint { radius, .. }) => {
                100 + ants() / 4 + u64::from(*radius.min(&1000)).pow(2)
            }
            ReplayEntry::Intervention(Intervention::Set { key, .. }) => {
                100 + key.len() as u64 + if key.to_lowercase().contains("decay") { sweep() } else { 0 }
            }
            // Spelling out a control character takes up to six bytes.
            ReplayEntry::Note(_, text) | ReplayEntry::Failure(_, text) => 50 + 8 * text.len() as u64,
            ReplayEntry::Intervention(_) | ReplayEntry::Flags(..) | ReplayEntry::Fuel(..) => 100,
            ReplayEntry::End => END,
        };
    }

    pub fn with_end(self) -> Self {
        Self(self.0 + END)
    }

    pub fn least_file_bytes(self) -> usize {
        (self.0.saturating_sub(FREE) / PER_FILE_BYTE) as usize
    }
}
