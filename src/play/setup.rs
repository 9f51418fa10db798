//! All that decides a match before it starts.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::basics::error::{Error, Result};
use crate::basics::escape;
use crate::basics::palette::COLONY_NAMES;
use crate::battle::{Match, Seat};
use crate::bots::{self, BotOptions, Sandboxed};
use crate::brains::{BrainSpec, Roster};
use crate::map::{GivenMap, Map};
use crate::platform::ThreadPool;
use crate::play::presets::{PRESETS, Preset, STANDARD};
use crate::settings::{CATALOG, Settings, Starts};

#[derive(Clone)]
pub struct Setup {
    pub settings: Settings,
    /// The one that the settings started from.
    pub preset: &'static Preset,
    pub seed: u64,
    /// `None` for a map made from the seed.
    pub given_map: Option<GivenMap>,
    /// In colony order; a short list repeats.
    pub brains: Vec<BrainSpec>,
    pub bots: BotOptions,
    pub threads: ThreadPool,
}

impl Setup {
    /// On a generated map, and one thread.
    pub fn new(settings: Settings, seed: u64, brains: Vec<BrainSpec>) -> Self {
        let (bots, threads) = (BotOptions::default(), ThreadPool::default());
        Self { settings, preset: STANDARD, seed, given_map: None, brains, bots, threads }
    }

    /// With the preset's settings and brains.
    pub fn of_preset(preset: &'static Preset, seed: u64, roster: &Roster) -> Self {
        Self { preset, ..Self::new(preset.settings(), seed, preset.brains(roster)) }
    }

    pub fn colonies(&self) -> usize {
        match self.given_map.as_ref().map_or(0, |given| given.map.nests.len()) {
            0 => self.settings.colonies as usize,
            anthills => anthills,
        }
    }

    /// With the number of colonies that really play.
    pub fn active_settings(&self) -> Settings {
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

    pub fn has_program(&self) -> bool {
        (0..self.colonies()).any(|colony| self.brain(colony).program().is_some())
    }

    /// In words, what it has that `other` hasn't.
    pub fn differences_from(&self, other: &Self) -> Vec<String> {
        let map_name = |setup: &Self| setup.given_map.as_ref().map(|given| given.name.clone());
        let seed = (self.seed != other.seed).then(|| format!("seed {}", self.seed));
        let map = (map_name(self) != map_name(other)).then(|| map_name(self).unwrap_or("the seed's map".into()));
        let changed = CATALOG.iter().filter(|setting| setting.get(&self.settings) != setting.get(&other.settings));
        let settings = changed.map(|setting| format!("{} {}", setting.label, setting.get(&self.settings).spoken()));
        let brains = (0..self.colonies()).filter(|&colony| self.brain(colony).label() != other.brain(colony).label());
        let brains = brains.map(|colony| format!("{} is {}", COLONY_NAMES[colony], self.brain(colony).label()));
        seed.into_iter().chain(map).chain(settings).chain(brains).collect()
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
        let settings = self.active_settings();
        settings.check()?;
        match &self.given_map {
            None => Ok(Arc::new(Map::generate(&settings, self.seed))),
            Some(given) if !given.map.nests.is_empty() => Ok(given.map.clone()),
            Some(given) => {
                given.map.with_anthills(&settings, self.seed).map(Arc::new).map_err(|error| error.at(&given.name))
            }
        }
    }

    /// Starts its bots too.
    pub fn start(&self, map: &Map) -> Result<Match> {
        let seats = (0..map.nests.len()).map(|colony| self.brain(colony).seat(colony, self.seed, &self.bots));
        Ok(self.start_with(map, &seats.collect::<Result<Vec<_>>>()?))
    }

    pub fn start_with(&self, map: &Map, seats: &[Seat]) -> Match {
        Match::new(&self.active_settings(), self.seed, map, seats, self.threads.clone())
    }

    /// Whether `spec` plays this colony, whatever its dials.
    pub fn seats(&self, colony: usize, spec: &BrainSpec) -> bool {
        colony < self.colonies() && self.brain(colony).is_same_player(spec)
    }

    /// What is allowed, but unlikely to be meant. `game` has just been started on `map`.
    pub fn warnings(&self, game: &Match, map: &Map) -> Vec<String> {
        let of_commands: BTreeSet<_> = self.brains.iter().filter_map(|brain| brain.program()?.warning()).collect();
        let mut warnings = Vec::from_iter(of_commands);
        warnings.extend(map.warnings(|cell, colony| game.board().blocks(cell, colony as u8)));
        if self.given_map.is_none() && self.settings.starts == Starts::Even {
            warnings.extend(map.doubt_about_even_starts());
        }
        warnings
    }

    /// The same, with no brain started.
    pub fn foresee_warnings(&self) -> Result<Vec<String>> {
        let map = self.map()?;
        Ok(self.warnings(&self.preview(&map), &map))
    }

    /// Its start, with nobody seated.
    pub fn preview(&self, map: &Map) -> Match {
        self.start_with(map, &vec![Seat::idle(""); map.nests.len()])
    }

    /// A bot that can't even get ready would forfeit every match, and leave a verdict that means nothing.
    pub fn try_out_bots(&self) -> Result<()> {
        for module in self.brains.iter().filter_map(BrainSpec::module) {
            Sandboxed::new(module, self.bots.sandbox, &self.bots.log)?;
        }
        for (brain, program) in self.brains.iter().filter_map(|brain| Some((brain, brain.program()?))) {
            let label = escape::quoted(&brain.label());
            let options = BotOptions { log: self.bots.log.headed(format!("trying {label}, ")), ..self.bots.clone() };
            bots::try_out(program, self.seed, &options).map_err(|error| error.at(format!("{label} can't play")))?;
        }
        Ok(())
    }

    /// The shortest command that opens this match in the window.
    pub fn command_line(&self) -> String {
        let options = PRESETS.iter().map(|preset| self.options_from(preset)).min_by_key(String::len);
        let (options, limits) =
            (options.unwrap_or_default(), self.bots.limits.options() + &self.bots.sandbox.options());
        format!("{} play --seed {}{options}{limits}", crate::platform::program_name(), self.seed)
    }

    fn options_from(&self, preset: &Preset) -> String {
        let named = (preset.name != STANDARD.name).then(|| ("--preset", preset.name.to_owned()));
        let map = self.given_map.iter().map(|given| ("--map", given.name.clone()));
        let base = preset.settings();
        let settings = self.settings.changes_from(&base).map(|change| ("--set", change));
        let mut usual = (0..self.colonies()).zip(preset.line_up.iter().cycle());
        let is_usual = usual.all(|(colony, &name)| self.brain(colony).to_string() == name);
        let brains = self.brains.iter().take(if is_usual { 0 } else { self.colonies() });
        let options =
            named.into_iter().chain(map).chain(settings).chain(brains.map(|brain| ("--brain", brain.to_string())));
        options.map(|(option, value)| escape::shell_option(option, &value)).collect()
    }
}
