//! `myrmex simon`, which shows Simon in the window, or plays it at once and prints the outcome.

use super::args::SimonArgs;
use super::window::{self, Subject, Window};
use crate::basics::error::Result;
use crate::basics::{chance, format};
use crate::brains::Roster;
use crate::platform::output;
use crate::simon::{Options, Outcome};

pub fn simon(args: &SimonArgs, roster: &Roster) -> Result<()> {
    let seed = args.seed.unwrap_or_else(chance::draw_seed);
    let options = Options { seed, players: args.players, rounds: args.rounds, perks: args.perk };
    if !args.headless && !args.json {
        let Window::Unavailable(no_window) = window::show(Subject::Simon(options), roster)? else { return Ok(()) };
        output::tell(format_args!("{no_window}, so Simon is played as with --headless."));
    }
    let outcome = options.game()?.play()?;
    if args.json {
        output::print_json(&outcome)
    } else {
        output::print(&format!("Seed {seed}\n\n{}\n{outcome}\n", table_of_players(&outcome)))
    }
}

fn table_of_players(outcome: &Outcome) -> String {
    let mut rows = vec![vec!["Player".to_owned(), "Perk".to_owned()]];
    for player in &outcome.players {
        rows.push(vec![player.name.clone(), player.perk.unwrap_or("none").to_owned()]);
    }
    format::table(2, &rows)
}
