//! `myrmex play`

use super::args::{Outputs, PlayArgs};
use super::{output, run};
use crate::brains::Roster;
use crate::error::{Error, Result};
use crate::files::StagedFile;
use crate::session::Session;
use crate::setup::Setup;
use crate::terminal;
use crate::words::counted;

pub const NO_WINDOW: &str = if cfg!(feature = "window") { "There is no display" } else { "This build has no window" };

pub fn play(args: &PlayArgs, roster: &Roster) -> Result<()> {
    let setup = args.game.setup(roster)?;
    #[cfg(feature = "window")]
    if !args.terminal {
        let record = args.record.as_deref().map(StagedFile::create).transpose()?;
        if let Some(screen) = crate::window::Screen::find()? {
            return screen.show(crate::window::Viewer::new(setup, roster, args.paused)?.recording_to(record));
        }
    }
    if terminal::is_available() {
        return in_terminal(&setup, args);
    }
    if args.terminal {
        return Err(Error::bad_input("--terminal needs a terminal for both input and output; `myrmex run` needs none"));
    }
    output::tell(format_args!("{NO_WINDOW}, so the match is played as `myrmex run` plays it."));
    run::run(&setup, &Outputs { record: args.record.clone(), ..Outputs::default() })
}

fn in_terminal(setup: &Setup, args: &PlayArgs) -> Result<()> {
    let record = args.record.as_deref().map(StagedFile::create).transpose()?;
    setup.bots.journal.keep_off_the_terminal();
    let mut session = Session::start(setup, record.is_some())?;
    let shown = terminal::show(&mut session, args.paused);
    record.map_or(Ok(()), |file| file.finish_with(&session.replay()?)).and(shown)?;
    match session.game() {
        game if game.is_over() => output::print_outcome(&game.outcome(), false),
        game => {
            let failures = output::failures(&game.outcome());
            output::print(&format!("Seed {}, left after {}\n{failures}", game.seed(), counted(game.tick(), "tick")))
        }
    }
}
