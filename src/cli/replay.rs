//! `myrmex replay`, which opens a recorded match in the window, or plays it through and verifies it.

use std::sync::Arc;

use super::args::ReplayArgs;
use super::exports::Exports;
use super::result::print_result;
use super::window::{self, Subject, Window};
use crate::basics::error::{Error, Result};
use crate::basics::limits::MAX_COLONIES;
use crate::basics::palette::COLONY_NAMES;
use crate::battle::Match;
use crate::brains::Roster;
use crate::platform::{NamedFile, ThreadPool, output};
use crate::play::session::FAULTS_SHOWN;
use crate::replay::{Cursor, Replay};

pub fn replay(args: &ReplayArgs, roster: &Roster) -> Result<()> {
    let replay = Replay::open(&NamedFile::at(&args.file))?;
    let threads = args.threads.pool()?;
    if !args.check && !args.exports.any() {
        let subject = Subject::Replay {
            replay: &replay,
            path: &args.file,
            threads: &threads,
            paused: args.paused,
            tick: args.at,
        };
        let Window::Unavailable(no_window) = window::show(subject, roster)? else { return Ok(()) };
        output::tell(format_args!("{no_window}, so the replay is checked as with --check."));
    }
    check(&replay, threads, args)
}

/// Plays the replay through, writes its exports and prints its result.
fn check(replay: &Arc<Replay>, threads: ThreadPool, args: &ReplayArgs) -> Result<()> {
    let in_file = |error: Error| error.at(args.file.display());
    let mut exports = Exports::create(&args.exports)?;
    let mut cursor = Cursor::new(replay.clone(), threads).map_err(in_file)?;
    exports.record(cursor.game(), &replay.map);
    let mut faults_told = [0; MAX_COLONIES];
    while cursor.advance().map_err(in_file)? {
        tell_first_faults(cursor.game(), &mut faults_told);
        exports.record(cursor.game(), &replay.map);
    }
    let game = cursor.game();
    let played = game.tick();
    if cursor.is_cut_off() {
        let length = game.settings().total_ticks();
        let message = format!("the replay is cut off after tick {played} of {length}; the window plays it that far");
        return Err(in_file(Error::bad_input(message)));
    }
    if !game.is_over() {
        output::tell(format_args!("The match was saved before its end; this is how it stood after tick {played}."));
    }
    let exported = exports.finish(game);
    let printed = print_result(game, args.json);
    output::all_of([exported, printed])
}

fn tell_first_faults(game: &Match, told: &mut [u32; MAX_COLONIES]) {
    for fault in &game.log().faults {
        let colony = fault.ant.colony();
        if told[colony] < FAULTS_SHOWN {
            told[colony] += 1;
            output::tell(format_args!("[{}] {}", COLONY_NAMES[colony], game.fault_in_words(fault)));
        }
    }
}
