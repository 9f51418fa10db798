//! `myrmex replay`

use super::args::ReplayArgs;
use super::exports::Exports;
use super::result::print_result;
use super::window::show_window_or_explain;
use crate::basics::error::{Error, Result};
use crate::brains::Roster;
use crate::platform::NamedFile;
use crate::platform::output;
use crate::replay::{Cursor, Replay};

pub fn replay(args: &ReplayArgs, roster: &Roster) -> Result<()> {
    let (replay, threads) = (Replay::open(&NamedFile::at(&args.file))?, args.threads.pool()?);
    let in_file = |error: Error| error.at(args.file.display());
    if !args.check && !args.exports.any() {
        let no_window = show_window_or_explain!(
            roster,
            Replay(Box::new(crate::watch::Playback::new(replay, threads.clone()).map_err(in_file)?), threads)
        );
        output::tell(format_args!("{no_window}, so the replay is checked as with --check."));
    }
    let mut exports = Exports::create(&args.exports)?;
    let mut cursor = Cursor::new(replay.clone(), threads).map_err(in_file)?;
    exports.record(cursor.game(), &replay.map);
    while cursor.advance().map_err(in_file)? {
        exports.record(cursor.game(), &replay.map);
    }
    let game = cursor.game();
    if cursor.is_cut_off() {
        let (played, length) = (game.tick(), game.settings().total_ticks());
        return Err(in_file(Error::bad_input(format!(
            "the replay is cut off after tick {played} of {length}; the window plays it that far"
        ))));
    }
    if !game.is_over() {
        output::tell(format_args!(
            "The match was saved before its end; this is how it stood after tick {}.",
            game.tick()
        ));
    }
    output::all_of([exports.finish(game), print_result(game, args.json)])
}
