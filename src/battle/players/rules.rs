//! The settings that brains are told of.

use crate::battle::state::caste::Caste;
use crate::settings::{Reports, Settings};

/// The `colony`, `orders` and `pheromone` settings.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Rules {
    /// Workers at the start.
    pub workers: u32,
    /// Commanders at the start.
    pub commanders: u32,
    /// The units that a worker can carry.
    pub capacity: u32,
    /// The food that hatches a worker.
    pub worker_cost: u32,
    /// The food that hatches a commander.
    pub commander_cost: u32,
    /// How far a commander sees, in cells.
    pub sight: u32,
    /// How far the queen is heard, in cells.
    pub queen_radius: u32,
    /// How far a commander is heard, in cells.
    pub commander_radius: u32,
    /// Whether workers hear the queen outside the anthill.
    pub workers_hear_queen: bool,
    /// Whether the queen has flags, and news of her dead and of heaps.
    #[serde(skip)]
    pub flags: bool,
    #[serde(skip)]
    pub(crate) reports: Reports,
    #[serde(skip)]
    pub(crate) flag_readers: u32,
    /// Whether marking has any effect.
    pub pheromone_enabled: bool,
    /// The ticks in which a marked cell loses one count.
    pub decay_ticks: u32,
}

impl Rules {
    pub(crate) fn of(settings: &Settings) -> Self {
        Self {
            workers: settings.workers,
            commanders: settings.commanders,
            capacity: settings.capacity,
            worker_cost: settings.worker_cost,
            commander_cost: settings.commander_cost,
            sight: settings.sight,
            queen_radius: settings.queen_radius,
            commander_radius: settings.commander_radius,
            workers_hear_queen: settings.workers_hear_queen,
            flags: settings.flags,
            reports: settings.reports,
            flag_readers: settings.flag_readers,
            pheromone_enabled: settings.pheromone_enabled,
            decay_ticks: settings.decay_ticks(),
        }
    }

    /// The food that hatches one ant; `None` for a queen.
    pub(crate) fn cost(&self, caste: Caste) -> Option<u64> {
        match caste {
            Caste::Queen => None,
            Caste::Commander => Some(self.commander_cost.into()),
            Caste::Worker => Some(self.worker_cost.into()),
        }
    }
}
