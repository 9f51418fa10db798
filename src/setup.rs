//! All that decides a match before it starts.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::battle::{Crew, Match, Seat};
use crate::bots::BotOptions;
use crate::brains::BrainSpec;
use crate::error::{Error, Result};
use crate::map::{GivenMap, Map};
use crate::settings::Settings;
use crate::typed;

#[derive(Clone)]
pub struct Setup {
    pub settings: Settings,
    pub seed: u64,
    /// `None` for a map made from the seed.
    pub given_map: Option<GivenMap>,
    /// In colony order; a short list repeats.
    pub brains: Vec<BrainSpec>,
    pub bots: BotOptions,
    pub crew: Crew,
}

impl Setup {
    /// On a generated map, and one thread.
    pub fn new(settings: Settings, seed: u64, brains: Vec<BrainSpec>) -> Self {
        Self { settings, seed, given_map: None, brains, bots: BotOptions::default(), crew: Crew::default() }
    }

    pub fn colonies(&self) -> usize {
        match self.given_map.as_ref().map_or(0, |given| given.map.nests.len()) {
            0 => self.settings.colonies as usize,
            anthills => anthills,
        }
    }

    /// With the number of colonies that really play.
    pub fn settings_in_force(&self) -> Settings {
        Settings { colonies: self.colonies() as u32, ..self.settings.clone() }
    }

    pub fn brain(&self, colony: usize) -> &BrainSpec {
        &self.brains[colony % self.brains.len()]
    }

    pub fn set_brain(&mut self, colony: usize, spec: BrainSpec) {
        let seats = self.colonies().max(self.brains.len()).max(colony + 1);
        self.brains = (0..seats).map(|colony| self.brain(colony).clone()).collect();
        self.brains[colony] = spec;
    }

    /// Refuses more brains than there are colonies, rather than leave some out.
    pub fn check_seats(&self) -> Result<()> {
        let (brains, colonies) = (self.brains.len(), self.colonies());
        if brains > colonies {
            let remedy = match &self.given_map {
                Some(given) if !given.map.nests.is_empty() => format!("add anthills to the map {}", given.name),
                _ => "raise `match.colonies`".to_owned(),
            };
            return Err(Error::bad_input(format!(
                "{brains} brains were given for {colonies} colonies; give at most {colonies}, or {remedy}"
            )));
        }
        Ok(())
    }

    pub fn map(&self) -> Result<Arc<Map>> {
        let settings = self.settings_in_force();
        settings.check()?;
        match &self.given_map {
            None => Ok(Arc::new(Map::generate(&settings, self.seed))),
            Some(given) if !given.map.nests.is_empty() => Ok(given.map.clone()),
            Some(given) => {
                given.map.with_anthills(&settings, self.seed).map(Arc::new).map_err(|error| error.at(&given.name))
            }
        }
    }

    pub fn start(&self, map: &Map) -> Match {
        let seats: Vec<Seat> = (0..map.nests.len()).map(|colony| self.brain(colony).seat()).collect();
        Match::new(&self.settings_in_force(), self.seed, map, &seats, self.crew.clone())
    }

    /// What is allowed, but unlikely to be meant. `game` has just been started on `map`.
    pub fn warnings(&self, game: &Match, map: &Map) -> Vec<String> {
        let of_commands: BTreeSet<_> = self.brains.iter().filter_map(|brain| brain.program()?.warning()).collect();
        of_commands.into_iter().chain(map.warnings(|cell, colony| game.board().blocks(cell, colony as u8))).collect()
    }

    /// The command that opens this match in the window.
    pub fn command_line(&self) -> String {
        let map = self.given_map.iter().map(|given| ("--map", given.name.clone()));
        let settings = self.settings.changes().map(|change| ("--set", change));
        let brains = self.brains.iter().map(|brain| ("--brain", brain.to_string()));
        let options: String =
            map.chain(settings).chain(brains).map(|(option, value)| typed::shell_option(option, &value)).collect();
        let limits = self.bots.limits.options();
        format!("{} play --seed {}{options}{limits}", typed::program_name(), self.seed)
    }
}
