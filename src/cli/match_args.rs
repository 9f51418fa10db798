//! The options of every command that sets up a match.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, value_parser};

use crate::basics::chance;
use crate::basics::error::Result;
use crate::bots::{BotLog, BotOptions, SandboxLimits, TimeLimits};
use crate::brains::{BrainSpec, Roster};
use crate::map::{GivenMap, SHIPPED_MAPS};
use crate::platform::threads::cores;
use crate::platform::{NamedFile, ThreadPool};
use crate::play::presets::{FRONTIER, PRESETS, Preset, STANDARD};
use crate::play::setup::Setup;
use crate::settings::Settings;

#[derive(Args, Clone, Default)]
pub struct MatchArgs {
    /// The seed of the map and of all chance [default: a fresh one]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = chance::parse_seed)]
    pub seed: Option<u64>,
    #[arg(long, value_name = "NAME", value_parser = Preset::named, help = preset_help())]
    pub preset: Option<&'static Preset>,
    /// Settings in TOML, which win over --preset; any may be left out
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// One setting, such as colony.workers=200; repeats, and wins over --config
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
    #[arg(long, value_name = "FILE", help = map_help())]
    pub map: Option<PathBuf>,
    #[arg(long, value_name = "SPEC", help = brain_help())]
    pub brain: Vec<String>,
    /// Add bots' standard error and all faults to this file
    #[arg(long, value_name = "FILE")]
    pub bot_log: Option<PathBuf>,
    /// Show all that the sandboxed ant with this number logs, however much the others do
    #[arg(long, value_name = "ANT")]
    pub bot_follow: Option<u32>,
    /// Add every line that passes between the game and an exec: bot to this file
    #[arg(long, value_name = "FILE")]
    pub bot_transcript: Option<PathBuf>,
    #[command(flatten)]
    pub threads: Threads,
    #[command(flatten)]
    pub limits: LimitArgs,
}

fn preset_help() -> String {
    let names: Vec<&str> = PRESETS.iter().map(|preset| preset.name).collect();
    let (last, others) = names.split_last().expect("some presets are shipped");
    format!(
        "Ready-made settings and brains: {} or {last} [default: {}, but {} for `play` with no --seed, \
         --config or --map]",
        others.join(", "),
        STANDARD.name,
        FRONTIER.name
    )
}

fn map_help() -> String {
    let names: Vec<&str> = SHIPPED_MAPS.iter().map(|&(name, _)| name).collect();
    format!("A map file instead of a generated map, or a shipped one: {}", names.join(", "))
}

fn brain_help() -> String {
    let roster = Roster::default();
    let names: Vec<&str> = roster.entries().iter().map(|brain| brain.name.as_str()).collect();
    format!(
        "Once for each colony, in order; a short list repeats. {}, wasm:FILE or exec:COMMAND, with an optional LABEL= \
         in front",
        names.join(", ")
    )
}

#[derive(Args, Clone)]
pub struct LimitArgs {
    /// The fuel that a sandboxed ant has for a tick; each instruction that it runs costs one
    #[arg(long, value_name = "N", default_value_t = SandboxLimits::USUAL.fuel,
        value_parser = value_parser!(u64).range(1..=1_000_000_000))]
    bot_fuel: u64,
    /// The memory that a sandboxed ant may have
    #[arg(long, value_name = "KIB", default_value_t = SandboxLimits::USUAL.ant_kib,
        value_parser = value_parser!(u32).range(64..=1 << 20))]
    bot_memory: u32,
    /// The memory that all of a sandboxed colony's ants may have
    #[arg(long, value_name = "MIB", default_value_t = SandboxLimits::USUAL.colony_mib,
        value_parser = value_parser!(u32).range(1..=1 << 20))]
    bot_colony_memory: u32,
    /// Let bots take as long as they like to start and to think, as under a debugger
    #[arg(long)]
    no_time_limits: bool,
    /// The time that a bot has to answer `ready` [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    bot_start_time: Option<Duration>,
    /// The time that a bot has for each tick [default: 0.025]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    bot_tick_time: Option<Duration>,
    /// The time that a bot has on top of that for each of its ants [default: 0.0001]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    bot_ant_time: Option<Duration>,
    /// A bot's reserve for slower ticks, in the whole match [default: 5]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    bot_reserve_time: Option<Duration>,
    /// The time that a bot has to exit after the match [default: 0.5, or 30 with --no-time-limits]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    bot_exit_time: Option<Duration>,
}

fn parse_seconds(text: &str) -> std::result::Result<Duration, &'static str> {
    match text.trim().parse() {
        Ok(seconds) if (0.0..=86_400.0).contains(&seconds) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err("it takes a number of seconds from 0 to 86400, such as 2.5"),
    }
}

impl Default for LimitArgs {
    fn default() -> Self {
        Self {
            bot_fuel: SandboxLimits::USUAL.fuel,
            bot_memory: SandboxLimits::USUAL.ant_kib,
            bot_colony_memory: SandboxLimits::USUAL.colony_mib,
            no_time_limits: false,
            bot_start_time: None,
            bot_tick_time: None,
            bot_ant_time: None,
            bot_reserve_time: None,
            bot_exit_time: None,
        }
    }
}

impl LimitArgs {
    fn sandbox(&self) -> SandboxLimits {
        SandboxLimits { fuel: self.bot_fuel, ant_kib: self.bot_memory, colony_mib: self.bot_colony_memory }
    }

    fn time(&self) -> TimeLimits {
        TimeLimits {
            lifted: self.no_time_limits,
            start: self.bot_start_time,
            tick: self.bot_tick_time,
            ant: self.bot_ant_time,
            reserve: self.bot_reserve_time,
            exit: self.bot_exit_time,
        }
    }
}

#[derive(Args, Clone, Default)]
pub struct Threads {
    /// Worker threads; never changes a result [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    pub threads: Option<u16>,
}

impl Threads {
    pub fn pool(&self) -> Result<ThreadPool> {
        ThreadPool::new(self.threads.map_or_else(cores, usize::from))
    }
}

impl MatchArgs {
    /// The options for a match that is watched, which is `frontier` unless they say which match it is.
    pub fn for_watching(&self) -> Self {
        let names_a_match = self.preset.is_some() || self.seed.is_some() || self.config.is_some() || self.map.is_some();
        if names_a_match { self.clone() } else { Self { preset: Some(FRONTIER), ..self.clone() } }
    }

    /// The setup of one match, checked in full.
    pub fn setup(&self, roster: &Roster) -> Result<Setup> {
        let setup = self.unseated(roster)?;
        self.check(&setup)?;
        Ok(setup)
    }

    /// Checks that the settings go together, and that the brains that were asked for fit the colonies.
    pub fn check(&self, setup: &Setup) -> Result<()> {
        self.check_settings(&setup.active_settings())?;
        if self.brain.is_empty() { Ok(()) } else { setup.check_seats() }
    }

    /// A setup that leaves open how many colonies play, and so whether the brains and ants fit.
    pub fn unseated(&self, roster: &Roster) -> Result<Setup> {
        let preset = self.preset.unwrap_or(STANDARD);
        let settings = self.settings(preset)?;
        let brains = self.brains(preset, roster)?;
        let given_map = self.map.as_ref().map(|name| GivenMap::open(&NamedFile::at(name))).transpose()?;
        let bots = self.bot_options()?;
        let threads = self.threads.pool()?;
        let seed = self.seed.unwrap_or_else(chance::draw_seed);
        Ok(Setup { preset, given_map, bots, threads, ..Setup::new(settings, seed, brains) })
    }

    fn settings(&self, preset: &Preset) -> Result<Settings> {
        let mut settings = preset.settings();
        if let Some(path) = &self.config {
            settings = settings.with_file(&NamedFile::at(path))?;
        }
        for assignment in &self.set {
            settings.assign(assignment).map_err(|error| error.at("--set"))?;
        }
        // Whether the workers fit depends on the number of colonies, which is still open.
        self.check_settings(&Settings { workers: 0, ..settings.clone() })?;
        Ok(settings)
    }

    /// No one line is to blame for settings that don't go together, so the error names only their file.
    fn check_settings(&self, settings: &Settings) -> Result<()> {
        settings.check().map_err(|error| match &self.config {
            Some(file) if self.set.is_empty() => error.at(file.display()),
            Some(file) => error.at(format_args!("{} with --set", file.display())),
            None => error,
        })
    }

    fn brains(&self, preset: &Preset, roster: &Roster) -> Result<Vec<BrainSpec>> {
        if self.brain.is_empty() {
            return Ok(preset.brains(roster));
        }
        self.brain.iter().map(|spec| BrainSpec::parse(spec, roster).map_err(|error| error.at("--brain"))).collect()
    }

    fn bot_options(&self) -> Result<BotOptions> {
        let log_file = self.bot_log.as_ref().map(NamedFile::at);
        let transcript_file = self.bot_transcript.as_ref().map(NamedFile::at);
        let log = BotLog::new(log_file.as_ref(), transcript_file.as_ref())?.following(self.bot_follow);
        Ok(BotOptions { limits: self.limits.time(), sandbox: self.limits.sandbox(), log })
    }
}
