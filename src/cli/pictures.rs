//! The pictures of `--picture`: one of the end, or a numbered one for each moment of `--picture-at`.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use super::args::ExportArgs;
use crate::basics::error::{Error, Result};
use crate::basics::format::clock;
use crate::basics::png;
use crate::battle::Match;
use crate::platform::disk::StagedFile;
use crate::watch::Overview;

/// A picture has whole pixels to a cell, and is at least this large.
const PICTURE_PIXELS: u32 = 1000;

pub struct Pictures {
    of_the_end: Option<StagedFile>,
    /// The moments that are still to come, the next one first.
    moments: VecDeque<Moment>,
    /// After a failure no more pictures are drawn.
    outcome: Result<()>,
}

pub struct Moment {
    tick: u32,
    pub file: PathBuf,
}

/// The moments of `--picture-at`, which are numbered in the order of time.
pub fn moments(args: &ExportArgs) -> Vec<Moment> {
    let Some(name) = &args.picture else { return Vec::new() };
    let mut ticks = args.picture_at.clone();
    ticks.sort_unstable();
    ticks.dedup();
    let digits = ticks.len().to_string().len();
    let moment = |(tick, number)| Moment { tick, file: numbered(name, &format!("{number:0digits$}")) };
    ticks.into_iter().zip(1_usize..).map(moment).collect()
}

/// Refuses a moment after the match's last tick.
pub fn check_within(ticks: impl Iterator<Item = u32>, last_tick: u32) -> Result<()> {
    match ticks.max() {
        Some(latest) if latest > last_tick => Err(Error::bad_input(format!(
            "--picture-at asks for {}, but the match ends at {}",
            clock(latest),
            clock(last_tick)
        ))),
        _ => Ok(()),
    }
}

fn numbered(file: &Path, number: &str) -> PathBuf {
    let mut name = file.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}"));
    if let Some(extension) = file.extension() {
        name.push(".");
        name.push(extension);
    }
    file.with_file_name(name)
}

impl Pictures {
    /// Call this before the match, so that a file that can't be written is known at once.
    pub fn create(args: &ExportArgs) -> Result<Self> {
        let moments = VecDeque::from(moments(args));
        let mut of_the_end = None;
        if let Some(first) = moments.front() {
            // This draft is dropped. It shows only that the folder can be written to.
            StagedFile::create(&first.file)?;
        } else if let Some(file) = &args.picture {
            of_the_end = Some(StagedFile::create(file)?);
        }
        Ok(Self { of_the_end, moments, outcome: Ok(()) })
    }

    /// Call this at the start and after every tick.
    pub fn record(&mut self, game: &Match) {
        if let Some(moment) = self.moments.pop_front_if(|moment| moment.tick == game.tick())
            && self.outcome.is_ok()
        {
            self.outcome = StagedFile::create(&moment.file).and_then(|file| draw(game, file));
        }
    }

    pub fn finish(self, game: &Match) -> Result<()> {
        self.outcome?;
        check_within(self.moments.iter().map(|moment| moment.tick), game.tick())?;
        self.of_the_end.map_or(Ok(()), |file| draw(game, file))
    }
}

fn draw(game: &Match, file: StagedFile) -> Result<()> {
    let size = game.board().size();
    let longer_side = size.width.max(size.height);
    let overview = Overview::of_whole_map(game, PICTURE_PIXELS.next_multiple_of(longer_side));
    file.finish_with(&png::encode(overview.width as u32, overview.height as u32, overview.pixels.as_flattened())?)
}
