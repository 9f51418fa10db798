//! `myrmex play`

use super::args::{Outputs, PlayArgs};
use super::result::{failures, print_result};
use super::run;
use super::window::show_window_or_explain;
use crate::basics::error::{Error, Result};
use crate::basics::format::counted;
use crate::brains::Roster;
use crate::platform::disk::StagedFile;
use crate::platform::output;
use crate::play::session::Session;
use crate::play::setup::Setup;
use crate::terminal;

pub fn play(args: &PlayArgs, roster: &Roster) -> Result<()> {
    let setup = args.game.for_watching().setup(roster)?;
    if args.terminal {
        return in_terminal(&setup, args, Vec::new());
    }
    let no_window = show_window_or_explain!(
        roster,
        Match { setup: Box::new(setup), paused: args.paused, record: record_file(args)? }
    );
    if terminal::is_available() {
        return in_terminal(&setup, args, vec![format!("{no_window}, so the match is shown in the terminal.")]);
    }
    output::tell(format_args!("{no_window}, so the match is played as `myrmex run` plays it."));
    run::run(&setup, &Outputs { record: args.record.clone(), ..Outputs::default() })
}

fn record_file(args: &PlayArgs) -> Result<Option<StagedFile>> {
    args.record.as_deref().map(StagedFile::create).transpose()
}

fn in_terminal(setup: &Setup, args: &PlayArgs, mut warnings: Vec<String>) -> Result<()> {
    if !terminal::is_available() {
        return Err(Error::bad_input("--terminal needs a terminal for both input and output; `myrmex run` needs none"));
    }
    let record = record_file(args)?;
    setup.bots.log.keep_off_the_terminal();
    let mut session = Session::start(setup, record.is_some())?;
    record.into_iter().for_each(|file| session.record_to(file));
    let shown = terminal::show(&mut session, args.paused, &mut warnings);
    let saved = session.save_recording();
    warnings.into_iter().for_each(output::warn);
    let game = session.game();
    let printed = if game.is_over() {
        print_result(game, false)
    } else {
        let (played, failures) = (counted(game.tick(), "tick"), failures(&game.result()));
        output::print(&format!("Seed {}, left after {played}\n{failures}", game.seed()))
    };
    output::all_of([shown, saved, printed])
}
