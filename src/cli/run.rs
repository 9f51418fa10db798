//! `myrmex run`

use std::path::PathBuf;

use super::args::Outputs;
use super::output;
use crate::battle::Match;
use crate::error::Result;
use crate::files::{self, StagedFile};
use crate::session::Session;
use crate::setup::Setup;
use crate::trace;
use crate::watch::Overview;

/// A picture has whole pixels to a cell, and is at least this large.
const PICTURE_PIXELS: u32 = 1000;

pub fn run(setup: &Setup, outputs: &Outputs) -> Result<()> {
    // Before the match, so that a file that can't be written is known at once.
    let create = |path: &Option<PathBuf>| path.as_deref().map(StagedFile::create).transpose();
    let (mut trace_file, replay_file, picture_file) =
        (create(&outputs.trace)?, create(&outputs.record)?, create(&outputs.picture)?);
    let mut session = Session::start(setup, replay_file.is_some())?;
    if let Some(file) = &mut trace_file {
        file.write(|out| trace::write_header(out, session.map()))?;
    }
    loop {
        if let Some(file) = &mut trace_file {
            file.write(|out| trace::write_tick(out, session.game()))?;
        }
        if session.game().is_over() {
            break;
        }
        session.step();
    }
    // One that fails costs neither the others nor the result.
    let done = [
        trace_file.map_or(Ok(()), StagedFile::finish),
        replay_file.map_or(Ok(()), |file| file.finish_with(&session.replay()?)),
        picture_file.map_or(Ok(()), |file| file.finish_with(&picture(session.game())?)),
        output::print_outcome(&session.game().outcome(), outputs.json),
    ];
    done.into_iter().collect()
}

fn picture(game: &Match) -> Result<Vec<u8>> {
    let size = game.board().size();
    let overview = Overview::of_whole_map(game, PICTURE_PIXELS.next_multiple_of(size.width.max(size.height)));
    files::png(overview.width as u32, overview.height as u32, overview.pixels.as_flattened())
}
