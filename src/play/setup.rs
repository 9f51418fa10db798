//! All that decides a match before it starts.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::presets::{PRESETS, Preset, STANDARD};
use crate::basics::error::{Error, Result};
use crate::basics::escape;
use crate::battle::{Match, Seat};
use crate::bots::{self, BotOptions, Sandboxed};
use crate::brains::{BrainSpec, Roster};
use crate::map::{GivenMap, Map};
use crate::platform::{IS_BROWSER, ThreadPool, program_name};
use crate::settings::{Settings, Starts};

#[derive(Clone)]
pub struct Setup {
    pub settings: Settings,
    /// The preset that the settings started from.
    #[cfg_attr(not(feature = "window"), allow(dead_code, reason = "only the window shows it"))]
    pub preset: &'static Preset,
    pub seed: u64,
    /// Without a given map, one is made from the seed.
    pub given_map: Option<GivenMap>,
    /// The brains, in colony order. A list that is too short repeats.
    pub brains: Vec<BrainSpec>,
    pub bots: BotOptions,
    pub threads: ThreadPool,
}

impl Setup {
    /// A setup that plays on a generated map and one thread.
    pub fn new(settings: Settings, seed: u64, brains: Vec<BrainSpec>) -> Self {
        Self {
            settings,
            preset: STANDARD,
            seed,
            given_map: None,
            brains,
            bots: BotOptions::default(),
            threads: ThreadPool::default(),
        }
    }

    /// A setup with the preset's settings and brains.
    pub fn of_preset(preset: &'static Preset, seed: u64, roster: &Roster) -> Self {
        Self { preset, ..Self::new(preset.settings(), seed, preset.brains(roster)) }
    }

    /// How many colonies play. A given map that has anthills overrules the settings.
    pub fn colonies(&self) -> usize {
        match &self.given_map {
            Some(given) if !given.map.nests.is_empty() => given.map.nests.len(),
            _ => self.settings.colonies as usize,
        }
    }

    /// The settings, with the number of colonies that really play.
    pub fn active_settings(&self) -> Settings {
        Settings { colonies: self.colonies() as u32, ..self.settings.clone() }
    }

    pub fn brain(&self, colony: usize) -> &BrainSpec {
        &self.brains[colony % self.brains.len()]
    }

    #[cfg(any(feature = "window", test))]
    pub fn set_brain(&mut self, colony: usize, spec: BrainSpec) {
        // A list that repeats is written out first, so that only this colony changes.
        let seats = self.colonies().max(self.brains.len()).max(colony + 1);
        self.brains = (0..seats).map(|colony| self.brain(colony).clone()).collect();
        self.brains[colony] = spec;
    }

    pub fn has_program(&self) -> bool {
        (0..self.colonies()).any(|colony| self.brain(colony).program().is_some())
    }

    pub fn name_of_given_map(&self) -> Option<&str> {
        self.given_map.as_ref().map(|given| given.name.as_str())
    }

    /// Refuses more brains than there are colonies, rather than leave some out.
    pub fn check_seats(&self) -> Result<()> {
        let brains = self.brains.len();
        let colonies = self.colonies();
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
        if IS_BROWSER {
            settings.check_fits_a_browser()?;
        }
        match &self.given_map {
            None => Ok(Arc::new(Map::generate(&settings, self.seed))),
            Some(given) if !given.map.nests.is_empty() => Ok(given.map.clone()),
            Some(given) => {
                let map = given.map.with_anthills(&settings, self.seed).map_err(|error| error.at(&given.name))?;
                Ok(Arc::new(map))
            }
        }
    }

    /// Starts the match, and its bots too.
    pub fn start(&self, map: &Map) -> Result<Match> {
        let mut seats = Vec::new();
        for colony in 0..map.nests.len() {
            seats.push(self.brain(colony).seat(colony, self.seed, &self.bots)?);
        }
        Ok(self.start_with(map, &seats))
    }

    pub fn start_with(&self, map: &Map, seats: &[Seat]) -> Match {
        Match::new(&self.active_settings(), self.seed, map, seats, self.threads.clone())
    }

    /// Whether `spec` plays this colony, whatever its dials.
    #[cfg(feature = "window")]
    pub fn seats(&self, colony: usize, spec: &BrainSpec) -> bool {
        colony < self.colonies() && self.brain(colony).is_same_player(spec)
    }

    /// Warns of what is allowed, but unlikely to be meant. `game` has just been started on `map`.
    pub fn warnings(&self, game: &Match, map: &Map) -> Vec<String> {
        // The set warns only once of a program that plays several colonies.
        let of_programs: BTreeSet<_> = self.brains.iter().filter_map(|brain| brain.program()?.warning()).collect();
        let mut warnings = Vec::from_iter(of_programs);
        warnings.extend(map.warnings(|cell, colony| game.board().blocks(cell, colony as u8)));
        if self.given_map.is_none() && self.settings.starts == Starts::Even {
            warnings.extend(map.doubt_about_even_starts());
        }
        warnings
    }

    /// Gives the [`warnings`](Self::warnings) without starting any brain.
    pub fn foresee_warnings(&self) -> Result<Vec<String>> {
        let map = self.map()?;
        Ok(self.warnings(&self.preview(&map), &map))
    }

    /// The match at its start, with nobody seated.
    pub fn preview(&self, map: &Map) -> Match {
        self.start_with(map, &vec![Seat::idle(""); map.nests.len()])
    }

    /// A bot that can't even get ready would forfeit every match, and leave a verdict that means nothing.
    pub fn try_out_bots(&self) -> Result<()> {
        for module in self.brains.iter().filter_map(BrainSpec::module) {
            Sandboxed::new(module, self.bots.sandbox, &self.bots.log)?;
        }
        for brain in &self.brains {
            let Some(program) = brain.program() else { continue };
            let label = escape::quoted(&brain.label());
            let options = BotOptions { log: self.bots.log.headed(format!("trying {label}, ")), ..self.bots.clone() };
            bots::try_out(program, self.seed, &options).map_err(|error| error.at(format!("{label} can't play")))?;
        }
        Ok(())
    }

    /// The shortest command that opens this match in the window.
    pub fn command_line(&self) -> String {
        let options = as_typed(&self.options());
        let limits = self.bots.limits.options() + &self.bots.sandbox.options();
        format!("{} play{options}{limits}", program_name())
    }

    /// The options for all but the seed and the brains, each with a space before it.
    pub fn conditions_as_typed(&self) -> String {
        let mut options = self.options_from(self.preset);
        options.retain(|(name, _)| !["seed", "preset", "brain"].contains(name));
        // The preset is always named, as `play` would otherwise take its own.
        options.insert(0, ("preset", self.preset.name.to_owned()));
        as_typed(&options) + &self.bots.limits.options() + &self.bots.sandbox.options()
    }

    /// The fewest options that give this match, each with its name as a page's address has it.
    pub fn options(&self) -> Vec<(&'static str, String)> {
        PRESETS
            .iter()
            .map(|preset| self.options_from(preset))
            .min_by_key(|options| as_typed(options).len())
            .unwrap_or_default()
    }

    /// The options that lead from `preset` to this setup.
    fn options_from(&self, preset: &Preset) -> Vec<(&'static str, String)> {
        let mut options = vec![("seed", self.seed.to_string())];
        if preset.name != STANDARD.name {
            options.push(("preset", preset.name.to_owned()));
        }
        if let Some(name) = self.name_of_given_map() {
            options.push(("map", name.to_owned()));
        }
        options.extend(self.settings.changes_from(&preset.settings()).map(|change| ("set", change)));
        if !self.has_line_up_of(preset) {
            options.extend(self.brains.iter().take(self.colonies()).map(|brain| ("brain", brain.to_string())));
        }
        options
    }

    fn has_line_up_of(&self, preset: &Preset) -> bool {
        let mut line_up = (0..self.colonies()).zip(preset.line_up.iter().cycle());
        line_up.all(|(colony, &name)| self.brain(colony).to_string() == name)
    }
}

/// Writes options as they are typed in a shell, each with a space before it.
fn as_typed(options: &[(&str, String)]) -> String {
    options.iter().map(|(name, value)| escape::shell_option(&format!("--{name}"), value)).collect()
}
