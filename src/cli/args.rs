//! The commands and their options. clap makes the help out of the doc comments in this file.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, value_parser};
use strum::VariantNames;

use super::match_args::{MatchArgs, Threads};
use super::seconds::parse_tick;
use crate::basics::chance;
use crate::bots::Language;
use crate::simon::{MOST_PLAYERS, MOST_ROUNDS, Perks, USUAL_PLAYERS, USUAL_ROUNDS};
use crate::tournament::Shard;

pub const EXAMPLES: &str = "\
Examples:
  myrmex                             Watch a match
  myrmex --set colony.workers=200    Change a rule; `myrmex settings` lists them all
  myrmex run --seed 7 --json         Play at full speed and print the result
  myrmex challenge grow              Be the queen, for a minute
  myrmex compare --vary colony.capacity=5,10
  myrmex new-bot c mine              Start a brain of your own
  myrmex tournament --brain wasm:mine/bot.wasm --brain classic";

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
    /// Play a short match with a goal as the queen, or pick one from the list
    Challenge(ChallengeArgs),
    /// Play the same maps under several values of a setting or a dial, and say what that changes
    Compare(CompareArgs),
    /// Rank brains over many maps, each played in every seating
    Tournament(TournamentArgs),
    /// Print the standings from the --out files of a tournament
    Rank(RankArgs),
    /// Write a starter bot into a folder, and print the command that runs it
    NewBot {
        #[arg(value_parser = PossibleValuesParser::new(Language::VARIANTS).try_map(|name| name.parse::<Language>()))]
        language: Language,
        /// Made if it is missing; nothing in it is overwritten
        dir: PathBuf,
    },
    /// Play a short match and say what is wrong with a bot; status 0 only if nothing is
    CheckBot(CheckBotArgs),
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
    /// Print the notices of the fonts that the window embeds
    Notices,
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
    /// Save the match as a replay
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    #[command(flatten)]
    pub exports: ExportArgs,
}

#[derive(Args, Default)]
pub struct ExportArgs {
    /// Write the state after every tick as JSON Lines
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
    /// Draw the final state as a PNG
    #[arg(long, value_name = "FILE.png")]
    pub picture: Option<PathBuf>,
    /// Draw these moments instead, such as 10,30,60, as FILE-1.png, FILE-2.png and so on
    #[arg(long, value_name = "SECONDS,...", requires = "picture", value_delimiter = ',', value_parser = parse_tick)]
    pub picture_at: Vec<u32>,
    /// Write each colony's figures for every second
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
}

impl ExportArgs {
    /// Each option's name, with the file that was given for it.
    pub fn paths(&self) -> [(&'static str, Option<&PathBuf>); 3] {
        [("--trace", self.trace.as_ref()), ("--picture", self.picture.as_ref()), ("--csv", self.csv.as_ref())]
    }

    pub fn any(&self) -> bool {
        self.paths().iter().any(|(_, path)| path.is_some())
    }
}

#[derive(Args)]
#[command(group = clap::ArgGroup::new("no window").args(["check", "trace", "picture", "csv"]).multiple(true))]
pub struct ReplayArgs {
    pub file: PathBuf,
    /// Play it with no window, verify it and print its result, as --trace, --picture and --csv also do
    #[arg(long)]
    pub check: bool,
    /// Open it paused
    #[arg(long, conflicts_with = "no window")]
    pub paused: bool,
    /// Open it at this moment
    #[arg(long, value_name = "SECONDS", conflicts_with = "no window", value_parser = parse_tick)]
    pub at: Option<u32>,
    /// Print the result as one JSON object
    #[arg(long, requires = "no window")]
    pub json: bool,
    #[command(flatten)]
    pub exports: ExportArgs,
    #[command(flatten)]
    pub threads: Threads,
}

#[derive(Args)]
pub struct ChallengeArgs {
    /// A shipped challenge, or a file of your own
    pub name: Option<PathBuf>,
    /// Print the challenges with the stars that you have earned
    #[arg(long)]
    pub list: bool,
    /// Print that list as JSON
    #[arg(long)]
    pub json: bool,
    /// Play it with no window, doing nothing and by its solution; status 0 if they earn no star and three
    #[arg(long, requires = "name", conflicts_with_all = ["list", "json"])]
    pub check: bool,
}

#[derive(Args)]
#[command(mut_arg("brain", |brain| brain.hide(true).conflicts_with("spec")))]
pub struct CheckBotArgs {
    /// wasm:FILE or exec:COMMAND
    pub spec: String,
    #[command(flatten)]
    pub game: MatchArgs,
}

/// The options of a command that plays many matches.
#[derive(Args)]
pub struct SeriesArgs {
    #[command(flatten)]
    pub game: MatchArgs,
    /// How many seeds to play, from --seed up
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u32).range(1..))]
    pub maps: u32,
    /// Matches played at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
}

#[derive(Args)]
pub struct CompareArgs {
    /// A setting or BRAIN.DIAL with its values, such as colony.capacity=5,10, or a range: warlord.army=0..60:20
    #[arg(long, value_name = "KEY=A,B,...")]
    pub vary: String,
    #[command(flatten)]
    pub series: SeriesArgs,
    /// Print the comparison as one JSON object
    #[arg(long)]
    pub json: bool,
    /// Also save its table
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// Write a CSV line for each match and colony, as the matches end
    #[arg(long, value_name = "FILE")]
    pub matches: Option<PathBuf>,
}

#[derive(Args)]
pub struct TournamentArgs {
    #[command(flatten)]
    pub series: SeriesArgs,
    /// Enter each NAME.wasm and NAME/bot.wasm in this folder; a broken one is listed, and the rest play
    #[arg(long, value_name = "DIR")]
    pub entries: Option<PathBuf>,
    /// Play only the matches of the brain with this label
    #[arg(long, value_name = "LABEL")]
    pub gauntlet: Option<String>,
    /// Keep the replay of each match that is played in this folder
    #[arg(long, value_name = "DIR")]
    pub record: Option<PathBuf>,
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

#[derive(Args, Clone)]
pub struct ReportArgs {
    /// Also write the results into this folder, as a site that starts at index.html, and as CSV
    #[arg(long = "report", value_name = "DIR")]
    pub site: Option<PathBuf>,
    /// Copy this browser build into the site, so that every match has a Watch link [default: `web` beside the program]
    #[arg(long, value_name = "DIR", requires = "site")]
    pub viewer: Option<PathBuf>,
    /// Print the standings as one JSON object
    #[arg(long)]
    pub json: bool,
    /// List every match with the command that opens it in the window
    #[arg(long, conflicts_with = "json")]
    pub list: bool,
}

#[derive(Args)]
pub struct HuntArgs {
    /// A map file with lines such as `A - Lara - 1 - 1 - S - AADADAGGA`
    pub file: PathBuf,
    /// Write the final map to a file instead of printing it
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Also draw the start and the end as aligned text
    #[arg(long)]
    pub grid: bool,
    /// Also play it step by step in the window
    #[arg(long)]
    pub watch: bool,
}

#[derive(Args)]
pub struct SimonArgs {
    /// Play at once with no window, and print the outcome
    #[arg(long)]
    pub headless: bool,
    /// Print the outcome as one JSON object; implies --headless
    #[arg(long)]
    pub json: bool,
    /// The seed of the sequence and of all chance [default: a fresh one]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = chance::parse_seed)]
    pub seed: Option<u64>,
    /// Computer players, up to 100; with 0 you can play alone in the window
    #[arg(long, value_name = "N", default_value_t = USUAL_PLAYERS, allow_negative_numbers = true,
        value_parser = value_parser!(u8).range(0..=i64::from(MOST_PLAYERS)))]
    pub players: u8,
    /// The length of the sequence, from 1 to 100
    #[arg(long, value_name = "N", default_value_t = USUAL_ROUNDS, allow_negative_numbers = true,
        value_parser = value_parser!(u8).range(1..=i64::from(MOST_ROUNDS)))]
    pub rounds: u8,
    /// none, random, or one for all: color_blind, short_memory, rebel or liar
    #[arg(long, value_name = "PERK", default_value = "none")]
    pub perk: Perks,
}

#[derive(Clone, Copy, Debug, serde::Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Workload {
    /// The default settings, on one thread
    Default,
    /// 100,000 ants for 600 ticks, on one thread and on two
    Crowd,
    /// 10,000 commanders in each colony for 600 ticks
    Commanders,
    /// 100,000 ants whose anthills touch, so that thousands duel on one cell
    Brawl,
    /// A match of one hour
    Hour,
    /// An hour of random ants, who never go home
    Lost,
    // This workload comes last, because the allocator keeps some of its memory, which would count against the others.
    /// 1,000,000 ants on 2,000 by 2,000 cells for 600 ticks, on two threads
    Million,
}
