//! The commands and their options.

use std::num::NonZero;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};

use crate::battle::Crew;
use crate::brains::{BrainSpec, Roster};
use crate::chance;
use crate::error::Result;
use crate::settings::Settings;
use crate::setup::Setup;

const EXAMPLES: &str = "\
Examples:
  myrmex                                 Watch a match in a window
  myrmex run --seed 7 --json             Play one at full speed and print the result
  myrmex --set colony.workers=200        Change a rule; `myrmex settings` lists them all";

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
    /// Print the settings in force as commented TOML, which --config reads back
    Settings(MatchArgs),
}

#[derive(Args)]
pub struct PlayArgs {
    #[command(flatten)]
    pub game: MatchArgs,
    /// Start paused
    #[arg(long)]
    pub paused: bool,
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
    /// A colony's brain, once for each in order; a short list repeats. [LABEL=]NAME
    #[arg(long, value_name = "SPEC")]
    pub brain: Vec<String>,
    /// Worker threads; never changes a result [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
}

impl MatchArgs {
    pub fn setup(&self, roster: &Roster) -> Result<Setup> {
        let mut settings = self.config.as_deref().map_or_else(|| Ok(Settings::default()), Settings::load)?;
        for assignment in &self.set {
            settings.assign(assignment).map_err(|error| error.at("--set"))?;
        }
        settings.check()?;
        let brains = self.brain.iter().map(|spec| BrainSpec::parse(spec, roster).map_err(|error| error.at("--brain")));
        let mut setup = Setup {
            settings,
            seed: self.seed.unwrap_or_else(chance::draw_seed),
            brains: brains.collect::<Result<_>>()?,
            crew: Crew::new(self.threads.map_or_else(cores, usize::from))?,
        };
        setup.check_seats()?;
        if setup.brains.is_empty() {
            setup.brains = roster.line_up();
        }
        Ok(setup)
    }
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}
