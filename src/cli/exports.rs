//! The files that `run` and `replay` write about a match as it is played.

use std::fs::File;
use std::io::{self, BufWriter};
use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressStyle};

use super::args::ExportArgs;
use crate::basics::error::{Error, Result};
use crate::basics::limits::TICKS_PER_SECOND;
use crate::basics::png;
use crate::battle::Match;
use crate::cli::trace;
use crate::map::Map;
use crate::platform::disk::StagedFile;
use crate::platform::output;
use crate::watch::Overview;
use crate::watch::figures::Curves;

/// A picture has whole pixels to a cell, and is at least this large.
const PICTURE_PIXELS: u32 = 1000;

pub struct Exports {
    /// After a failure the file is given up, and its error kept for the end.
    trace: Result<Option<StagedFile>>,
    picture: Option<StagedFile>,
    csv: Option<StagedFile>,
    curves: Curves,
    progress: Option<ProgressBar>,
}

impl Exports {
    /// Before the match, so that a file that can't be written is known at once.
    pub fn create(args: &ExportArgs) -> Result<Self> {
        let create = |path: &Option<PathBuf>| path.as_deref().map(StagedFile::create).transpose();
        let style = ProgressStyle::with_template("{wide_bar} {eta} left; Ctrl-C cancels").map_err(Error::failure)?;
        // It would garble a file that is sent to the terminal.
        let all_are_files =
            args.paths().iter().filter_map(|(_, path)| *path).all(|path| path.is_file() || !path.exists());
        Ok(Self {
            trace: Ok(create(&args.trace)?),
            picture: create(&args.picture)?,
            csv: create(&args.csv)?,
            curves: Curves::default(),
            progress: (args.any() && all_are_files).then(|| ProgressBar::no_length().with_style(style)),
        })
    }

    /// To be called at the start and after every tick.
    pub fn record(&mut self, game: &Match, map: &Map) {
        if game.tick() == 0 {
            self.trace(|out| trace::write_header(out, map));
        }
        self.trace(|out| trace::write_tick(out, game));
        if self.csv.is_some() {
            self.curves.record(game);
        }
        let is_due = |bar: &&ProgressBar| game.tick().is_multiple_of(TICKS_PER_SECOND) && bar.elapsed().as_secs() > 0;
        if let Some(bar) = self.progress.as_ref().filter(is_due) {
            bar.set_length(game.settings().total_ticks().into());
            bar.set_position(game.tick().into());
        }
    }

    /// One that fails doesn't cost the others.
    pub fn finish(self, game: &Match) -> Result<()> {
        self.progress.iter().for_each(ProgressBar::finish_and_clear);
        output::all_of([
            self.trace.and_then(|file| file.map_or(Ok(()), StagedFile::finish)),
            self.picture.map_or(Ok(()), |file| file.finish_with(&picture(game)?)),
            self.csv.map_or(Ok(()), |file| file.finish_with(&self.curves.to_csv(game)?)),
        ])
    }

    fn trace(&mut self, content: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>) {
        if let Ok(Some(open)) = &mut self.trace
            && let Err(error) = open.write(content)
        {
            self.trace = Err(error);
        }
    }
}

fn picture(game: &Match) -> Result<Vec<u8>> {
    let size = game.board().size();
    let overview = Overview::of_whole_map(game, PICTURE_PIXELS.next_multiple_of(size.width.max(size.height)));
    png::encode(overview.width as u32, overview.height as u32, overview.pixels.as_flattened())
}
