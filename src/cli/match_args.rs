//! The options of every command that sets up a match.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, value_parser};

use crate::basics::chance;
use crate::basics::error::Result;
use crate::bots::{BotLog, BotOptions, SandboxLimits, TimeLimits};
use crate::brains::{BrainSpec, Roster};
use crate::map::GivenMap;
use crate::platform::NamedFile;
use crate::platform::ThreadPool;
use crate::platform::threads::cores;
use crate::play::presets::{FRONTIER, Preset, STANDARD};
use crate::play::setup::Setup;
use crate::settings::Settings;

#[derive(Args, Clone)]
pub struct MatchArgs {
    /// The seed of the map and of all chance [default: a fresh one]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = chance::parse_seed)]
    pub seed: Option<u64>,
    /// Ready-made settings and brains: frontier, arena, standard, duel, melee, famine or swarm [default: standard, but
    /// frontier for `play` with no --seed, --config or --map]
    #[arg(long, value_name = "NAME", value_parser = Preset::named)]
    pub preset: Option<&'static Preset>,
    /// Settings in TOML, which win over --preset; any may be left out
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// One setting, such as colony.workers=200; repeats, and wins over --config
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
    /// A map file instead of a generated map, or a shipped one: maze, centre, bridges
    #[arg(long, value_name = "FILE")]
    pub map: Option<PathBuf>,
    /// Once for each colony, in order; a short list repeats. harvester, warlord, warden, grower, raider,
    /// marshal, classic, random, wasm:FILE or exec:COMMAND, with an optional LABEL= in front
    #[arg(long, value_name = "SPEC")]
    pub brain: Vec<String>,
    /// Add bots' standard error and all faults to this file
    #[arg(long, value_name = "FILE")]
    pub bot_log: Option<PathBuf>,
    /// Add every line that passes between the game and an exec: bot to this file
    #[arg(long, value_name = "FILE")]
    pub bot_transcript: Option<PathBuf>,
    #[command(flatten)]
    pub threads: Threads,
    #[command(flatten)]
    pub limits: LimitArgs,
}

#[derive(Args, Clone)]
pub struct LimitArgs {
    /// The fuel, about one for each instruction, that a sandboxed ant has for a tick
    #[arg(long, value_name = "N", default_value_t = SandboxLimits::USUAL.fuel, value_parser = value_parser!(u64).range(1..=1_000_000_000))]
    bot_fuel: u64,
    /// The memory that a sandboxed ant may have
    #[arg(long, value_name = "KIB", default_value_t = SandboxLimits::USUAL.ant_kib, value_parser = value_parser!(u32).range(64..=1 << 20))]
    bot_memory: u32,
    /// The memory that all of a sandboxed colony's ants may have
    #[arg(long, value_name = "MIB", default_value_t = SandboxLimits::USUAL.colony_mib, value_parser = value_parser!(u32).range(1..=1 << 20))]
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
    let seconds = text.trim().parse().ok().filter(|seconds| (0.0..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("it takes a number of seconds from 0 to 86400, such as 2.5")
}

impl LimitArgs {
    fn sandbox(&self) -> SandboxLimits {
        SandboxLimits { fuel: self.bot_fuel, ant_kib: self.bot_memory, colony_mib: self.bot_colony_memory }
    }

    fn limits(&self) -> TimeLimits {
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

#[derive(Args, Clone)]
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
    /// For a match that is watched, which is `frontier` unless the options say which match it is.
    pub fn for_watching(&self) -> Self {
        let is_open = self.seed.is_none() && self.config.is_none() && self.map.is_none();
        Self { preset: self.preset.or(is_open.then_some(FRONTIER)), ..self.clone() }
    }

    /// For one match.
    pub fn setup(&self, roster: &Roster) -> Result<Setup> {
        let setup = self.unseated(roster)?;
        self.check(&setup)?;
        Ok(setup)
    }

    pub fn check(&self, setup: &Setup) -> Result<()> {
        self.check_settings(&setup.active_settings())?;
        if self.brain.is_empty() { Ok(()) } else { setup.check_seats() }
    }

    /// No one line is to blame for settings that don't go together, but their file can be named.
    fn check_settings(&self, settings: &Settings) -> Result<()> {
        settings.check().map_err(|error| match &self.config {
            Some(file) if self.set.is_empty() => error.at(file.display()),
            Some(file) => error.at(format_args!("{} with --set", file.display())),
            None => error,
        })
    }

    /// Leaves open how many colonies play, and so whether the brains and ants fit.
    pub fn unseated(&self, roster: &Roster) -> Result<Setup> {
        let preset = self.preset.unwrap_or(STANDARD);
        let mut settings = preset.settings();
        if let Some(path) = &self.config {
            settings = settings.with_file(&NamedFile::at(path))?;
        }
        for assignment in &self.set {
            settings.assign(assignment).map_err(|error| error.at("--set"))?;
        }
        self.check_settings(&Settings { workers: 0, ..settings.clone() })?;
        let brains = self.brain.iter().map(|spec| BrainSpec::parse(spec, roster).map_err(|error| error.at("--brain")));
        let brains = if self.brain.is_empty() { preset.brains(roster) } else { brains.collect::<Result<_>>()? };
        let given_map = self.map.as_ref().map(|name| GivenMap::open(&NamedFile::at(name))).transpose()?;
        let log_file = self.bot_log.as_ref().map(NamedFile::at);
        let transcript_file = self.bot_transcript.as_ref().map(NamedFile::at);
        let log = BotLog::new(log_file.as_ref(), transcript_file.as_ref())?;
        Ok(Setup {
            preset,
            given_map,
            bots: BotOptions { limits: self.limits.limits(), sandbox: self.limits.sandbox(), log },
            threads: self.threads.pool()?,
            ..Setup::new(settings, self.seed.unwrap_or_else(chance::draw_seed), brains)
        })
    }
}
