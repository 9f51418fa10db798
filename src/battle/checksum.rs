//! The checksum of a match. Replays and results files hold it, so it must never change.

use super::game::Match;
use super::state::ant::Ant;
use super::state::board::Board;
use super::state::colony::Colony;
use super::state::pheromone::Pheromone;
use super::state::trail::Trail;
use crate::basics::chance::mix;

impl Match {
    /// A hash of the state of the game, but not of the brains' memories.
    pub fn checksum(&self) -> u64 {
        let now = self.tick();
        // The ants' digests are summed, because their order is not part of the state.
        let ants = self.ants_with_trails().map(|(ant, trail)| digest_of_ant(ant, trail)).fold(0, u64::wrapping_add);
        let board = digest_of_board(self.board());
        let colonies = self.colonies().map(|colony| digest_of_colony(colony, self.pheromone(colony.index), now));
        digest([now.into(), ants, board].into_iter().chain(colonies))
    }
}

fn digest_of_ant(ant: &Ant, trail: &Trail) -> u64 {
    let [food, points] = ant.load;
    let body = u64::from_le_bytes([
        ant.caste as u8,
        food,
        points,
        ant.wounded.into(),
        ant.recovering.into(),
        ant.last_action_worked.into(),
        ant.call.order() as u8,
        0,
    ]);
    let words = [ant.id().0.into(), ant.cell.key(), ant.call.stamp().into(), body];
    digest(words.into_iter().chain(trail.words()))
}

fn digest_of_board(board: &Board) -> u64 {
    digest(board.features().flat_map(|cell| {
        let [food, points] = board.stock(cell).map(u64::from);
        [cell.key(), food << 32 | points]
    }))
}

fn digest_of_colony(colony: &Colony, pheromone: &Pheromone, now: u32) -> u64 {
    let accounts = [colony.nest.key(), colony.score, colony.food, colony.food_spent, colony.faults];
    let counts = [colony.hatched, colony.kills, colony.deaths].map(u64::from);
    let marks = pheromone.marked(now).map(|(cell, ticks_left)| cell.key() << 32 | u64::from(ticks_left));
    digest(accounts.into_iter().chain(counts).chain(marks).chain(colony.flags.digest()))
}

fn digest(words: impl Iterator<Item = u64>) -> u64 {
    words.fold(1, |hash, word| mix(hash ^ word).wrapping_add(1))
}
