//! `myrmex play`, which shows a match in the window, or else in the terminal, or else only plays it.

use super::args::{Outputs, PlayArgs};
use super::result::{failures, print_result};
use super::run;
use super::window::{self, Subject, Window};
use crate::basics::error::{Error, Result};
use crate::basics::format::counted;
use crate::battle::Match;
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
    let subject = Subject::Match { setup: &setup, paused: args.paused, record: args.record.as_deref() };
    let Window::Unavailable(no_window) = window::show(subject, roster)? else { return Ok(()) };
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
    setup.bots.log.keep_off_the_terminal();
    let mut session = Session::start(setup, record.is_some())?;
    if let Some(file) = record {
        session.record_to(file);
    }
    let shown = terminal::show(&mut session, args.paused, &mut warnings);
    let saved = session.save_recording();
    for warning in warnings {
        output::warn(warning);
    }
    let printed = print_ending(session.game());
    output::all_of([shown, saved, printed])
}

fn print_ending(game: &Match) -> Result<()> {
    if game.is_over() {
        return print_result(game, false);
    }
    let played = counted(game.tick(), "tick");
    output::print(&format!("Seed {}, left after {played}\n{}", game.seed(), failures(&game.result())))
}
