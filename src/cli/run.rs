//! `myrmex run`

use std::fs::File;
use std::io::{self, BufWriter};
use std::path::PathBuf;

use super::args::Outputs;
use super::result::print_result;
use crate::battle::Match;
use crate::error::Result;
use crate::files::{self, StagedFile};
use crate::session::Session;
use crate::setup::Setup;
use crate::watch::Overview;
use crate::{output, trace};

/// A picture has whole pixels to a cell, and is at least this large.
const PICTURE_PIXELS: u32 = 1000;

pub fn run(setup: &Setup, outputs: &Outputs) -> Result<()> {
    // Before the match, so that a file that can't be written is known at once.
    let create = |path: &Option<PathBuf>| path.as_deref().map(StagedFile::create).transpose();
    let (trace_file, mut replay_file, picture_file) =
        (create(&outputs.trace)?, create(&outputs.record)?, create(&outputs.picture)?);
    let mut session = Session::start(setup, replay_file.is_some())?;
    // If the match is interrupted, its first part is worth more than nothing, but less than an older replay.
    if let Some(file) = replay_file.take_if(|_| outputs.record.as_ref().is_some_and(|path| !path.exists())) {
        session.record_to(file);
    }
    let mut trace_file = Ok(trace_file);
    write(&mut trace_file, |out| trace::write_header(out, session.map()));
    loop {
        session.take_warnings().into_iter().for_each(output::warn);
        write(&mut trace_file, |out| trace::write_tick(out, session.game()));
        if session.game().is_over() {
            break;
        }
        session.step();
    }
    replay_file.into_iter().for_each(|file| session.record_to(file));
    // One that fails costs neither the others nor the result.
    output::all_of([
        trace_file.and_then(|file| file.map_or(Ok(()), StagedFile::finish)),
        session.save_recording(),
        picture_file.map_or(Ok(()), |file| file.finish_with(&picture(session.game())?)),
        print_result(&session.game().result(), outputs.json),
    ])
}

/// After a failure the file is given up, and its error kept for the end.
fn write(file: &mut Result<Option<StagedFile>>, content: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>) {
    if let Ok(Some(open)) = file
        && let Err(error) = open.write(content)
    {
        *file = Err(error);
    }
}

fn picture(game: &Match) -> Result<Vec<u8>> {
    let size = game.board().size();
    let overview = Overview::of_whole_map(game, PICTURE_PIXELS.next_multiple_of(size.width.max(size.height)));
    files::png(overview.width as u32, overview.height as u32, overview.pixels.as_flattened())
}
