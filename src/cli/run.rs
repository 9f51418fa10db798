//! `myrmex run`

use super::args::Outputs;
use super::exports::Exports;
use super::result::print_result;
use crate::basics::error::Result;
use crate::platform::disk::StagedFile;
use crate::platform::output;
use crate::play::session::Session;
use crate::play::setup::Setup;

pub fn run(setup: &Setup, outputs: &Outputs) -> Result<()> {
    let mut exports = Exports::create(&outputs.exports)?;
    let mut replay_file = outputs.record.as_deref().map(StagedFile::create).transpose()?;
    let mut session = Session::start(setup, replay_file.is_some())?;
    // If the match is interrupted, its first part is worth more than nothing, but less than an older replay.
    if let Some(file) = replay_file.take_if(|_| outputs.record.as_ref().is_some_and(|path| !path.exists())) {
        session.record_to(file);
    }
    loop {
        session.take_warnings().into_iter().for_each(output::warn);
        exports.record(session.game(), session.map());
        if session.game().is_over() {
            break;
        }
        session.step();
    }
    replay_file.into_iter().for_each(|file| session.record_to(file));
    // One that fails costs neither the others nor the result.
    output::all_of([
        exports.finish(session.game()),
        session.save_recording(),
        print_result(session.game(), outputs.json),
    ])
}
