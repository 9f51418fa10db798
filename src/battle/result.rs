//! The result of a match.

use serde::{Deserialize, Serialize};

use super::game::Match;
use super::state::colony::{Fuel, Standing, standing};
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
        // A colony whose bot has failed has no standing, and never leads.
        let best = self.colonies().filter_map(|colony| colony.standing()).max()?;
        let mut leaders = self.colonies().filter(|colony| colony.standing() == Some(best));
        let leader = leaders.next()?;
        let is_draw = leaders.next().is_some();
        if is_draw { None } else { Some(leader.index) }
    }

    pub fn result(&self) -> MatchResult {
        let mut carried_points = vec![0; self.anthills.len()];
        for ant in self.ants() {
            carried_points[ant.colony()] += u64::from(ant.load[Resource::Points as usize]);
        }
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
}
