//! All that decides a match before it starts.

use crate::battle::{Crew, Match, Seat};
use crate::brains::BrainSpec;
use crate::error::{Error, Result};
use crate::map::Map;
use crate::settings::Settings;

#[derive(Clone)]
pub struct Setup {
    pub settings: Settings,
    pub seed: u64,
    /// In colony order; a short list repeats.
    pub brains: Vec<BrainSpec>,
    pub crew: Crew,
}

impl Setup {
    pub fn colonies(&self) -> usize {
        self.settings.colonies as usize
    }

    pub fn brain(&self, colony: usize) -> &BrainSpec {
        &self.brains[colony % self.brains.len()]
    }

    pub fn set_brain(&mut self, colony: usize, spec: BrainSpec) {
        self.brains = (0..self.colonies().max(self.brains.len()).max(colony + 1))
            .map(|colony| self.brain(colony).clone())
            .collect();
        self.brains[colony] = spec;
    }

    /// Refuses more brains than there are colonies, rather than leave some out.
    pub fn check_seats(&self) -> Result<()> {
        let (brains, colonies) = (self.brains.len(), self.colonies());
        if brains > colonies {
            return Err(Error::bad_input(format!(
                "{brains} brains were given for {colonies} colonies; give at most {colonies}, or raise `match.colonies`"
            )));
        }
        Ok(())
    }

    pub fn map(&self) -> Result<Map> {
        self.settings.check()?;
        Ok(Map::generate(&self.settings, self.seed))
    }

    pub fn start(&self, map: &Map) -> Match {
        let seats: Vec<Seat> = (0..map.nests.len()).map(|colony| self.brain(colony).seat()).collect();
        Match::new(&self.settings, self.seed, map, &seats, self.crew.clone())
    }
}
