//! Copies of a match, by which a replay can go back in time.

use std::sync::Arc;

use super::game::Match;
use super::indexes::thread_pool::ThreadPool;
use super::players::controller::{Controller, Controllers, spawn_ant};
use super::state::clock::Clock;
use super::state::notes::Notes;

impl Match {
    /// Only between ticks. `controller` plays every colony of the copy, whose ants have no memories.
    pub fn fork(&self, controller: Arc<dyn Controller>) -> Self {
        let anthills = self.colonies().map(|colony| (colony.clone(), self.pheromone(colony.index).clone()));
        let (clock, threads) = (self.world.resource::<Clock>().clone(), self.world.resource::<ThreadPool>().clone());
        let controllers = Controllers(vec![controller; self.anthills.len()]);
        let mut copy =
            Self::without_ants(clock, self.settings().clone(), self.board().clone(), anthills, controllers, threads);
        for (ant, trail, choice) in self.choices() {
            spawn_ant(&mut copy.world, *ant, (trail.clone(), choice));
        }
        copy.world.insert_resource(self.log().clone());
        copy.world.insert_resource(self.world.resource::<Notes>().clone());
        copy.ant_steps = self.ant_steps;
        copy.recount();
        copy
    }

    /// Roughly the memory that a copy takes.
    pub fn fork_bytes(&self) -> usize {
        let ants: usize = self.ants_with_trails().map(|(_, trail)| 200 + trail.len() as usize / 4).sum();
        let notes: usize = self.world.resource::<Notes>().0.values().map(|note| 64 + note.len()).sum();
        self.board().size().area() * (13 + 4 * self.anthills.len()) + ants + notes + (200 << 10)
    }
}
