//! Copies of a match, by which a replay can go back in time.

use super::clock::Clock;
use super::crew::Crew;
use super::remote::Notes;
use super::seat::Brains;
use super::{Match, ant, brain, log};

impl Match {
    /// Only between ticks. Brains and their memories are left behind.
    pub fn fork(&self) -> Self {
        let anthills = self.colonies().map(|colony| (colony.clone(), self.pheromone(colony.index).clone()));
        let (clock, crew) = (self.world.resource::<Clock>().clone(), self.world.resource::<Crew>().clone());
        let brains = Brains(vec![None; self.anthills.len()]);
        let mut copy = Self::without_ants(clock, self.settings().clone(), self.board().clone(), anthills, brains, crew);
        for (ant, trail, decision) in self.choices() {
            brain::sort_into_table(copy.world.spawn((*ant, trail.clone(), ant::Choice(decision))), ant);
        }
        copy.world.insert_resource::<log::TickLog>(self.log().clone());
        copy.world.insert_resource(self.world.resource::<Notes>().clone());
        copy.ant_steps = self.ant_steps;
        copy.call_the_roll();
        copy
    }

    /// Roughly the memory that a copy takes.
    pub fn fork_bytes(&self) -> usize {
        let ants: usize = self.ants_with_trails().map(|(_, trail)| 200 + trail.len() as usize / 4).sum();
        let notes: usize = self.world.resource::<Notes>().0.values().map(|note| 64 + note.len()).sum();
        self.board().size().area() * (13 + 4 * self.anthills.len()) + ants + notes + (200 << 10)
    }
}
