//! The files that `run` and `replay` write about a match as it is played.

use std::fs::File;
use std::io::{self, BufWriter};
use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressStyle};

use super::args::ExportArgs;
use super::pictures::Pictures;
use super::trace;
use crate::basics::error::{Error, Result};
use crate::basics::limits::TICKS_PER_SECOND;
use crate::battle::Match;
use crate::map::Map;
use crate::platform::disk::StagedFile;
use crate::platform::output;
use crate::watch::figures::Curves;

pub struct Exports {
    /// After a failure the trace is given up, and its error is kept for the end.
    trace: Result<Option<StagedFile>>,
    pictures: Pictures,
    csv: Option<StagedFile>,
    curves: Curves,
    progress: Option<ProgressBar>,
}

impl Exports {
    /// Call this before the match, so that a file that can't be written is known at once.
    pub fn create(args: &ExportArgs) -> Result<Self> {
        let create = |path: &Option<PathBuf>| path.as_deref().map(StagedFile::create).transpose();
        let progress = progress_bar(args)?;
        Ok(Self {
            trace: Ok(create(&args.trace)?),
            pictures: Pictures::create(args)?,
            csv: create(&args.csv)?,
            curves: Curves::default(),
            progress,
        })
    }

    /// Call this at the start and after every tick.
    pub fn record(&mut self, game: &Match, map: &Map) {
        if game.tick() == 0 {
            self.add_to_trace(|out| trace::write_header(out, map));
        }
        self.add_to_trace(|out| trace::write_tick(out, game));
        self.pictures.record(game);
        if self.csv.is_some() {
            self.curves.record(game);
        }
        self.show_progress(game);
    }

    /// Completes the files. One that fails doesn't cost the others.
    pub fn finish(self, game: &Match) -> Result<()> {
        if let Some(bar) = &self.progress {
            bar.finish_and_clear();
        }
        let traced = match self.trace {
            Ok(Some(file)) => file.finish(),
            Ok(None) => Ok(()),
            Err(error) => Err(error),
        };
        let drawn = self.pictures.finish(game);
        let tabled = match self.csv {
            Some(file) => self.curves.to_csv(game).and_then(|bytes| file.finish_with(&bytes)),
            None => Ok(()),
        };
        output::all_of([traced, drawn, tabled])
    }

    fn add_to_trace(&mut self, content: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>) {
        let Ok(Some(file)) = &mut self.trace else { return };
        if let Err(error) = file.write(content) {
            self.trace = Err(error);
        }
    }

    fn show_progress(&self, game: &Match) {
        let Some(bar) = &self.progress else { return };
        // The bar waits for a second, so that a short export shows none.
        if game.tick().is_multiple_of(TICKS_PER_SECOND) && bar.elapsed().as_secs() > 0 {
            bar.set_length(game.settings().total_ticks().into());
            bar.set_position(game.tick().into());
        }
    }
}

fn progress_bar(args: &ExportArgs) -> Result<Option<ProgressBar>> {
    // A bar would garble an export that is sent to the terminal.
    let all_are_files = args.paths().iter().filter_map(|(_, path)| *path).all(|path| path.is_file() || !path.exists());
    if !args.any() || !all_are_files {
        return Ok(None);
    }
    let style = ProgressStyle::with_template("{wide_bar} {eta} left; Ctrl-C cancels").map_err(Error::failure)?;
    Ok(Some(ProgressBar::no_length().with_style(style)))
}
