//! The result of a match, and the checksum of its state.

use serde::{Deserialize, Serialize};

use super::game::Match;
use super::state::colony::{Fuel, Standing, standing};
use crate::basics::chance::mix;
use crate::map::Resource;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchResult {
    pub seed: u64,
    pub ticks: u32,
    pub winner: Option<usize>,
    pub checksum: String,
    pub fights: u64,
    pub ant_steps: u64,
    pub colonies: Vec<ColonyResult>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ColonyResult {
    pub brain: String,
    pub score: u64,
    pub food: u64,
    pub workers: u32,
    pub commanders: u32,
    pub hatched: u32,
    pub kills: u32,
    pub deaths: u32,
    pub carried_points: u64,
    pub faults: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fuel: Option<Fuel>,
}

impl ColonyResult {
    pub fn standing(&self) -> Standing {
        standing(self.score, self.error.as_ref())
    }
}

impl Match {
    /// Who would win if the match ended now; `None` for a draw.
    pub fn leader(&self) -> Option<usize> {
        let best = self.colonies().map(|colony| colony.standing()).max()??;
        let mut leaders = self.colonies().filter(|colony| colony.standing() == Some(best));
        leaders.next().filter(|_| leaders.next().is_none()).map(|colony| colony.index)
    }

    pub fn result(&self) -> MatchResult {
        let mut carried_points = vec![0; self.anthills.len()];
        self.ants().for_each(|ant| carried_points[ant.colony()] += u64::from(ant.load[Resource::Points as usize]));
        let colonies = self.colonies().map(|colony| ColonyResult {
            brain: colony.label.clone(),
            score: colony.score,
            food: colony.food,
            workers: colony.workers,
            commanders: colony.commanders,
            hatched: colony.hatched,
            kills: colony.kills,
            deaths: colony.deaths,
            carried_points: carried_points[colony.index],
            faults: colony.faults,
            error: colony.error.clone(),
            fuel: colony.fuel,
        });
        MatchResult {
            seed: self.seed(),
            ticks: self.tick(),
            winner: self.leader(),
            checksum: format!("{:016x}", self.checksum()),
            fights: self.colonies().map(|colony| u64::from(colony.deaths)).sum(),
            ant_steps: self.ant_steps,
            colonies: colonies.collect(),
        }
    }

    /// Covers the state of the game, but not the brains' memories.
    pub fn checksum(&self) -> u64 {
        // Ants are summed, because their order is not part of the state.
        let ants = self.ants_with_trails().fold(0_u64, |sum, (ant, trail)| {
            let body = [
                ant.caste as u8,
                ant.load[0],
                ant.load[1],
                ant.wounded.into(),
                ant.recovering.into(),
                ant.last_action_worked.into(),
                ant.call.order() as u8,
                0,
            ];
            let words = [ant.id().0.into(), ant.cell.key(), ant.call.stamp().into(), u64::from_le_bytes(body)];
            sum.wrapping_add(digest(words.into_iter().chain(trail.words())))
        });
        let board = self.board();
        let ground = board.features().flat_map(|cell| {
            let [food, points] = board.stock(cell).map(u64::from);
            [cell.key(), food << 32 | points]
        });
        let colonies = self.colonies().map(|colony| {
            let accounts = [colony.nest.key(), colony.score, colony.food, colony.food_spent, colony.faults];
            let counts = [colony.hatched, colony.kills, colony.deaths].map(u64::from);
            let marks =
                self.pheromone(colony.index).marked(self.tick()).map(|(cell, left)| cell.key() << 32 | u64::from(left));
            digest(accounts.into_iter().chain(counts).chain(marks).chain(colony.flags.digest()))
        });
        digest([self.tick().into(), ants, digest(ground)].into_iter().chain(colonies))
    }
}

fn digest(words: impl Iterator<Item = u64>) -> u64 {
    words.fold(1, |hash, word| mix(hash ^ word).wrapping_add(1))
}
