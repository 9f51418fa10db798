//! The commands and their options.

use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand, value_parser};

use super::bench::Workload;
use super::games::{HuntArgs, SimonArgs};
use crate::battle::Crew;
use crate::bots::{BotOptions, Journal, Language, TimeLimits};
use crate::brains::{BrainSpec, Roster};
use crate::chance;
use crate::error::Result;
use crate::map::GivenMap;
use crate::settings::Settings;
use crate::setup::Setup;
use crate::tournament::Shard;

pub const EXAMPLES: &str = "\
Examples:
  myrmex                             Watch a match
  myrmex --set colony.workers=200    Change a rule; `myrmex settings` lists them all
  myrmex run --seed 7 --json         Play at full speed and print the result
  myrmex new-bot python mine         Start a brain of your own
  myrmex tournament --brain 'exec:python3 mine/bot.py' --brain classic";

/// Ant colonies forage, relay their queen's orders and fight. The highest score wins.
#[derive(Parser)]
#[command(name = "myrmex", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub play: PlayArgs,
}

#[derive(Subcommand)]
pub enum Command {
    /// Open the window on a running match (the default)
    Play(PlayArgs),
    /// Play a match at full speed with no window, and print the result
    Run(RunArgs),
    /// Open a recorded match in the window, or check it
    Replay(ReplayArgs),
    /// Rank brains over many maps, each played in every seating
    Tournament(TournamentArgs),
    /// Print the standings from the --out files of a tournament
    Rank(RankArgs),
    /// Write a starter bot into a folder, and print the command that runs it
    NewBot {
        language: Language,
        /// Made if it is missing; nothing in it is overwritten
        dir: PathBuf,
    },
    /// Print the settings in force as commented TOML, which --config reads back
    Settings(MatchArgs),
    /// Print the match's map as a map file, which --map reads back
    Map(MatchArgs),
    /// Play a treasure hunt from a map file, and print the final map
    Hunt(HuntArgs),
    /// Play Simon, the game of repeating colours
    Simon(SimonArgs),
    /// Measure the simulation: ant-steps a second, time by phase and peak memory
    Bench(BenchArgs),
    /// Print completions for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct PlayArgs {
    #[command(flatten)]
    pub game: MatchArgs,
    /// Show the match in the terminal instead
    #[arg(long)]
    pub terminal: bool,
    /// Start paused
    #[arg(long)]
    pub paused: bool,
    /// Save the first match as a replay, when it ends or is left
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
}

#[derive(Args)]
pub struct RunArgs {
    #[command(flatten)]
    pub game: MatchArgs,
    #[command(flatten)]
    pub outputs: Outputs,
}

#[derive(Args, Default)]
pub struct Outputs {
    /// Print the result as one JSON object
    #[arg(long)]
    pub json: bool,
    /// Write the state after every tick as JSON Lines
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
    /// Save the match as a replay
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Draw the final state as a PNG
    #[arg(long, value_name = "FILE.png")]
    pub picture: Option<PathBuf>,
}

#[derive(Args)]
pub struct ReplayArgs {
    pub file: PathBuf,
    /// Play it with no window, verify it and print its result
    #[arg(long)]
    pub check: bool,
    /// Print the result as one JSON object
    #[arg(long, requires = "check")]
    pub json: bool,
    #[command(flatten)]
    pub threads: Threads,
}

#[derive(Args)]
pub struct TournamentArgs {
    #[command(flatten)]
    pub game: MatchArgs,
    /// How many seeds to play, from --seed up
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u32).range(1..))]
    pub maps: u32,
    /// Matches played at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    /// Add a JSON line for each match; the same command resumes from it
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// Play only part K of N, from 1, for `myrmex rank` to put together
    #[arg(long, value_name = "K/N")]
    pub shard: Option<Shard>,
    #[command(flatten)]
    pub report: ReportArgs,
}

#[derive(Args)]
pub struct BenchArgs {
    /// Which to run, with seed 1 and classic brains unless options say otherwise [default: all]
    #[arg(value_name = "WORKLOAD")]
    pub workloads: Vec<Workload>,
    #[command(flatten)]
    pub game: MatchArgs,
    /// Instead, record one match and time seeks in its replay
    #[arg(long, conflicts_with_all = ["workloads", "json"])]
    pub seeks: bool,
    /// Print the measurements as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct RankArgs {
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub report: ReportArgs,
}

#[derive(Args, Clone, Copy)]
pub struct ReportArgs {
    /// Print the standings as one JSON object
    #[arg(long)]
    pub json: bool,
    /// List every match with the command that opens it in the window
    #[arg(long, conflicts_with = "json")]
    pub list: bool,
}

#[derive(Args)]
pub struct MatchArgs {
    /// The seed of the map and of all chance [default: a fresh one]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = chance::parse_seed)]
    pub seed: Option<u64>,
    /// Settings in TOML; any may be left out
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// One setting, such as colony.workers=200; repeats, and wins over --config
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
    /// A map file instead of a generated map, or a shipped one: maze, centre, bridges
    #[arg(long, value_name = "FILE")]
    pub map: Option<PathBuf>,
    /// Once for each colony, in order; a short list repeats. classic, grower, raider, marshal, random or
    /// exec:COMMAND, with an optional LABEL= in front
    #[arg(long, value_name = "SPEC")]
    pub brain: Vec<String>,
    /// Add bots' standard error and all faults to this file
    #[arg(long, value_name = "FILE")]
    pub bot_log: Option<PathBuf>,
    #[command(flatten)]
    pub threads: Threads,
    #[command(flatten)]
    pub limits: LimitArgs,
}

#[derive(Args)]
pub struct LimitArgs {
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

#[derive(Args)]
pub struct Threads {
    /// Worker threads; never changes a result [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    pub threads: Option<u16>,
}

impl Threads {
    pub fn crew(&self) -> Result<Crew> {
        Crew::new(self.threads.map_or_else(cores, usize::from))
    }
}

impl MatchArgs {
    /// For one match.
    pub fn setup(&self, roster: &Roster) -> Result<Setup> {
        let setup = self.unseated(roster)?;
        self.check(&setup)?;
        Ok(setup)
    }

    pub fn check(&self, setup: &Setup) -> Result<()> {
        self.check_settings(&setup.settings_in_force())?;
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
        let mut settings = self.config.as_deref().map_or_else(|| Ok(Settings::default()), Settings::load)?;
        for assignment in &self.set {
            settings.assign(assignment).map_err(|error| error.at("--set"))?;
        }
        self.check_settings(&Settings { workers: 0, ..settings.clone() })?;
        let brains = self.brain.iter().map(|spec| BrainSpec::parse(spec, roster).map_err(|error| error.at("--brain")));
        let brains = if self.brain.is_empty() { roster.line_up() } else { brains.collect::<Result<_>>()? };
        let given_map = self.map.as_deref().map(GivenMap::open).transpose()?;
        let journal = self.bot_log.as_deref().map(Journal::logging_to).transpose()?.unwrap_or_default();
        Ok(Setup {
            given_map,
            bots: BotOptions { limits: self.limits.limits(), journal },
            crew: self.threads.crew()?,
            ..Setup::new(settings, self.seed.unwrap_or_else(chance::draw_seed), brains)
        })
    }
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}
