//! `myrmex play`

use super::args::{Outputs, PlayArgs};
use super::outcome::{failures, print_outcome};
use super::run;
use crate::brains::Roster;
use crate::error::{Error, Result};
use crate::files::StagedFile;
use crate::session::Session;
use crate::setup::Setup;
use crate::words::counted;
use crate::{output, terminal};

#[cfg(not(feature = "window"))]
pub const NO_WINDOW: &str = "This build has no window";

pub fn play(args: &PlayArgs, roster: &Roster) -> Result<()> {
    let setup = args.game.setup(roster)?;
    if args.terminal {
        return in_terminal(&setup, args, Vec::new());
    }
    #[cfg(feature = "window")]
    let no_window = {
        let record = args.record.as_deref().map(StagedFile::create).transpose()?;
        match crate::window::Screen::find()? {
            Ok(screen) => {
                return screen.show(crate::window::Viewer::new(setup, roster, args.paused)?.recording_to(record));
            }
            Err(why) => why,
        }
    };
    #[cfg(not(feature = "window"))]
    let no_window = NO_WINDOW;
    if terminal::is_available() {
        return in_terminal(&setup, args, vec![format!("{no_window}, so the match is shown in the terminal.")]);
    }
    output::tell(format_args!("{no_window}, so the match is played as `myrmex run` plays it."));
    run::run(&setup, &Outputs { record: args.record.clone(), ..Outputs::default() })
}

fn in_terminal(setup: &Setup, args: &PlayArgs, mut warnings: Vec<String>) -> Result<()> {
    if !terminal::is_available() {
        return Err(Error::bad_input("--terminal needs a terminal for both input and output; `myrmex run` needs none"));
    }
    let record = args.record.as_deref().map(StagedFile::create).transpose()?;
    setup.bots.journal.keep_off_the_terminal();
    let mut session = Session::start(setup, record.is_some())?;
    record.into_iter().for_each(|file| session.record_to(file));
    let shown = terminal::show(&mut session, args.paused, &mut warnings);
    let saved = session.save_recording();
    warnings.into_iter().for_each(output::warn);
    let game = session.game();
    let printed = if game.is_over() {
        print_outcome(&game.outcome(), false)
    } else {
        let (played, failures) = (counted(game.tick(), "tick"), failures(&game.outcome()));
        output::print(&format!("Seed {}, left after {played}\n{failures}", game.seed()))
    };
    output::all_of([shown, saved, printed])
}
