//! A match as it stood between two ticks, packed small, from which a replay can go on.

use std::sync::Arc;

use super::game::Match;
use super::players::controller::{Controller, Controllers, spawn_ant};
use super::state::action::Choice;
use super::state::ant::Ant;
use super::state::board::PackedBoard;
use super::state::clock::Clock;
use super::state::colony::Colony;
use super::state::log::TickLog;
use super::state::notes::Notes;
use super::state::pheromone::PackedPheromone;
use super::state::trail::Trail;
use crate::platform::ThreadPool;
use crate::settings::Settings;

/// Roughly what the allocator and a map add to the memory of each trail and note.
const BYTES_PER_TRAIL: usize = 16;
const BYTES_PER_NOTE: usize = 64;
const STEPS_PER_BYTE: usize = 4;

/// A snapshot holds no ant's memory, so no brain can play on from it.
pub struct Snapshot {
    clock: Clock,
    settings: Settings,
    board: PackedBoard,
    anthills: Vec<(Colony, PackedPheromone)>,
    ants: Vec<(Ant, Trail, Choice)>,
    log: TickLog,
    notes: Notes,
    ant_steps: u64,
}

impl Match {
    /// Saves the match, which must be between two ticks.
    pub fn snapshot(&self) -> Snapshot {
        let anthill = |colony: &Colony| (colony.clone(), self.pheromone(colony.index).packed(self.tick()));
        let mut ants: Vec<_> = self.choices().map(|(ant, trail, choice)| (*ant, trail.clone(), choice)).collect();
        ants.shrink_to_fit();
        Snapshot {
            clock: self.world.resource::<Clock>().clone(),
            settings: self.settings().clone(),
            board: self.board().packed(),
            anthills: self.colonies().map(anthill).collect(),
            ants,
            log: self.log().clone(),
            notes: self.world.resource::<Notes>().clone(),
            ant_steps: self.ant_steps,
        }
    }
}

impl Snapshot {
    pub fn tick(&self) -> u32 {
        self.clock.played
    }

    pub fn ant_steps(&self) -> u64 {
        self.ant_steps
    }

    /// Takes the match up again, with `controller` playing every colony.
    pub fn restore(&self, controller: Arc<dyn Controller>, threads: ThreadPool) -> Match {
        let anthills = self.anthills.iter().map(|(colony, pheromone)| (colony.clone(), pheromone.unpacked()));
        let controllers = Controllers { by_colony: vec![controller; self.anthills.len()] };
        let clock = self.clock.clone();
        let settings = self.settings.clone();
        let mut game = Match::without_ants(clock, settings, self.board.unpacked(), anthills, controllers, threads);
        for (ant, trail, choice) in &self.ants {
            spawn_ant(&mut game.world, *ant, (trail.clone(), *choice));
        }
        game.world.insert_resource(self.log.clone());
        game.world.insert_resource(self.notes.clone());
        game.ant_steps = self.ant_steps;
        game.recount();
        game
    }

    /// Roughly the memory that it takes.
    pub fn bytes(&self) -> usize {
        let trails: usize =
            self.ants.iter().map(|(_, trail, _)| BYTES_PER_TRAIL + trail.len() as usize / STEPS_PER_BYTE).sum();
        let notes: usize = self.notes.by_ant.values().map(|note| BYTES_PER_NOTE + note.len()).sum();
        let anthills: usize = self.anthills.iter().map(|(colony, pheromone)| colony.bytes() + pheromone.bytes()).sum();
        let log = size_of_val(&self.log.marks[..]) + size_of_val(&self.log.faults[..]);
        self.board.bytes() + anthills + size_of_val(&self.ants[..]) + trails + notes + log
    }
}
