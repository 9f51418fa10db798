//! `myrmex hunt` and `myrmex simon`

use std::path::PathBuf;

use clap::{Args, value_parser};

use crate::brains::Roster;
use crate::error::Result;
use crate::hunt::Hunt;
use crate::simon::{MOST_PLAYERS, MOST_ROUNDS, Options, Perks, USUAL_PLAYERS, USUAL_ROUNDS};
#[cfg(feature = "window")]
use crate::window::{Screen, SideGame, Viewer};
use crate::{chance, files, output, words};

#[derive(Args)]
pub struct HuntArgs {
    /// A map file with lines such as `A - Lara - 1 - 1 - S - AADADAGGA`
    pub file: PathBuf,
    /// Write the final map to a file instead of printing it
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Also draw the start and the end as aligned text
    #[arg(long)]
    grid: bool,
    /// Also play it step by step in the window
    #[arg(long)]
    watch: bool,
}

#[derive(Args)]
pub struct SimonArgs {
    /// Play at once with no window, and print the outcome
    #[arg(long)]
    headless: bool,
    /// Print the outcome as one JSON object; implies --headless
    #[arg(long)]
    json: bool,
    /// The seed of the sequence and of all chance [default: a fresh one]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = chance::parse_seed)]
    seed: Option<u64>,
    /// Computer players, up to 100; with 0 you can play alone in the window
    #[arg(long, value_name = "N", default_value_t = USUAL_PLAYERS, allow_negative_numbers = true,
        value_parser = value_parser!(u8).range(0..=i64::from(MOST_PLAYERS)))]
    players: u8,
    /// The length of the sequence, from 1 to 100
    #[arg(long, value_name = "N", default_value_t = USUAL_ROUNDS, allow_negative_numbers = true,
        value_parser = value_parser!(u8).range(1..=i64::from(MOST_ROUNDS)))]
    rounds: u8,
    /// none, random, or one for all: color_blind, short_memory, rebel or liar
    #[arg(long, value_name = "PERK", default_value = "none")]
    perk: Perks,
}

#[cfg_attr(not(feature = "window"), expect(unused_variables, reason = "only the window can go on to a battle"))]
pub fn hunt(args: &HuntArgs, roster: &Roster) -> Result<()> {
    let start = Hunt::open(&args.file)?;
    let grid = |hunt: &Hunt| hunt.to_grid().map_err(|error| error.at(args.file.display()));
    let end = start.clone().finished();
    let mut text = if args.grid { format!("Start\n{}\nEnd\n{}\n", grid(&start)?, grid(&end)?) } else { String::new() };
    match &args.output {
        Some(path) => files::save(path, end.to_text().as_bytes())?,
        None => text += &end.to_text(),
    }
    output::print(&text)?;
    if args.watch {
        #[cfg(feature = "window")]
        let no_window = match Screen::find()? {
            Ok(screen) => return screen.show(Viewer::of_side_game(SideGame::hunt(&args.file, start), roster)?),
            Err(why) => why,
        };
        #[cfg(not(feature = "window"))]
        let no_window = super::play::NO_WINDOW;
        output::tell(format_args!("{no_window}, so the hunt was played without --watch."));
    }
    Ok(())
}

#[cfg_attr(not(feature = "window"), expect(unused_variables, reason = "only the window can go on to a battle"))]
pub fn simon(args: &SimonArgs, roster: &Roster) -> Result<()> {
    let seed = args.seed.unwrap_or_else(chance::draw_seed);
    let options = Options { seed, players: args.players, rounds: args.rounds, perks: args.perk };
    if !args.headless && !args.json {
        #[cfg(feature = "window")]
        let no_window = match Screen::find()? {
            Ok(screen) => return screen.show(Viewer::of_side_game(SideGame::simon(options)?, roster)?),
            Err(why) => why,
        };
        #[cfg(not(feature = "window"))]
        let no_window = super::play::NO_WINDOW;
        output::tell(format_args!("{no_window}, so Simon is played as with --headless."));
    }
    let outcome = options.game()?.play()?;
    if args.json {
        return output::print_json(&outcome);
    }
    let players = outcome.players.iter().map(|player| [&player.name, player.perk.unwrap_or("none")]);
    let rows: Vec<_> =
        [["Player", "Perk"]].into_iter().chain(players).map(|row| row.map(String::from).to_vec()).collect();
    output::print(&format!("Seed {seed}\n\n{}\n{outcome}\n", words::table(2, &rows)))
}
