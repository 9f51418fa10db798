//! `myrmex replay`

use super::args::ReplayArgs;
use super::outcome::print_outcome;
use crate::brains::Roster;
use crate::error::{Error, Result};
use crate::output;
use crate::replay::{Cursor, Replay};

#[cfg_attr(not(feature = "window"), expect(unused_variables, reason = "only the window can go on to a new match"))]
pub fn replay(args: &ReplayArgs, roster: &Roster) -> Result<()> {
    let (replay, crew) = (Replay::open(&args.file)?, args.threads.crew()?);
    let in_file = |error: Error| error.at(args.file.display());
    if !args.check {
        #[cfg(feature = "window")]
        let no_window = match crate::window::Screen::find()? {
            Ok(screen) => return screen.show(crate::window::Viewer::of_replay(replay, roster, crew).map_err(in_file)?),
            Err(why) => why,
        };
        #[cfg(not(feature = "window"))]
        let no_window = super::play::NO_WINDOW;
        output::tell(format_args!("{no_window}, so the replay is checked as with --check."));
    }
    let mut cursor = Cursor::new(replay, crew).map_err(in_file)?;
    while cursor.advance().map_err(in_file)? {}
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
    print_outcome(&game.outcome(), args.json)
}
