//! `myrmex run`, which plays a match at full speed and prints its result.

use super::args::Outputs;
use super::exports::Exports;
use super::pictures;
use super::result::print_result;
use crate::basics::error::Result;
use crate::platform::disk::StagedFile;
use crate::platform::output;
use crate::play::session::Session;
use crate::play::setup::Setup;

pub fn run(setup: &Setup, outputs: &Outputs) -> Result<()> {
    pictures::check_within(outputs.exports.picture_at.iter().copied(), setup.settings.total_ticks())?;
    let mut exports = Exports::create(&outputs.exports)?;
    let mut replay_file = outputs.record.as_deref().map(StagedFile::create).transpose()?;
    let mut session = Session::start(setup, replay_file.is_some())?;
    // A session that is interrupted saves what it has to its file. That is better than no replay, but must not
    // replace an older one, so a file that exists is handed over only after the match.
    let is_file_new = outputs.record.as_ref().is_some_and(|path| !path.exists());
    if is_file_new && let Some(file) = replay_file.take() {
        session.record_to(file);
    }
    loop {
        for warning in session.take_warnings() {
            output::warn(warning);
        }
        exports.record(session.game(), session.map());
        if session.game().is_over() {
            break;
        }
        session.step();
    }
    if let Some(file) = replay_file {
        session.record_to(file);
    }
    // A file that fails costs neither the other files nor the result.
    let exported = exports.finish(session.game());
    let saved = session.save_recording();
    let printed = print_result(session.game(), outputs.json);
    output::all_of([exported, saved, printed])
}
