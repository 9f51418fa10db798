//! `myrmex hunt` and `myrmex simon`

use super::args::{HuntArgs, SimonArgs};
use super::window::show_window_or_explain;
use crate::basics::chance;
use crate::basics::error::Result;
use crate::basics::format;
use crate::brains::Roster;
use crate::hunt::Hunt;
use crate::platform::NamedFile;
use crate::platform::disk;
use crate::platform::output;
use crate::simon::Options;

pub fn hunt(args: &HuntArgs, roster: &Roster) -> Result<()> {
    let start = Hunt::open(&NamedFile::at(&args.file))?;
    let grid = |hunt: &Hunt| hunt.to_grid().map_err(|error| error.at(args.file.display()));
    let end = start.clone().finished();
    let mut text = if args.grid { format!("Start\n{}\nEnd\n{}\n", grid(&start)?, grid(&end)?) } else { String::new() };
    match &args.output {
        Some(path) => disk::save(path, end.to_text().as_bytes())?,
        None => text += &end.to_text(),
    }
    output::print(&text)?;
    if args.watch {
        let no_window = show_window_or_explain!(
            roster,
            Hunt(args.file.file_name().unwrap_or_default().to_string_lossy().into(), start)
        );
        output::tell(format_args!("{no_window}, so the hunt was played without --watch."));
    }
    Ok(())
}

pub fn simon(args: &SimonArgs, roster: &Roster) -> Result<()> {
    let seed = args.seed.unwrap_or_else(chance::draw_seed);
    let options = Options { seed, players: args.players, rounds: args.rounds, perks: args.perk };
    if !args.headless && !args.json {
        let no_window = show_window_or_explain!(roster, Simon(options));
        output::tell(format_args!("{no_window}, so Simon is played as with --headless."));
    }
    let outcome = options.game()?.play()?;
    if args.json {
        return output::print_json(&outcome);
    }
    let players = outcome.players.iter().map(|player| [&player.name, player.perk.unwrap_or("none")]);
    let rows: Vec<_> =
        [["Player", "Perk"]].into_iter().chain(players).map(|row| row.map(String::from).to_vec()).collect();
    output::print(&format!("Seed {seed}\n\n{}\n{outcome}\n", format::table(2, &rows)))
}
