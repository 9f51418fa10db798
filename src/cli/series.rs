//! The setup and the progress bar of `compare` and `tournament`, which both play many matches.

use indicatif::{ProgressBar, ProgressStyle};

use super::args::SeriesArgs;
use crate::basics::error::{Error, Result};
use crate::brains::Roster;
use crate::platform::ThreadPool;
use crate::platform::threads;
use crate::play::setup::Setup;

impl SeriesArgs {
    /// The setup that every match starts from. Its seed is the first map's.
    pub fn base(&self, roster: &Roster) -> Result<Setup> {
        let mut setup = self.game.unseated(roster)?;
        if self.game.threads.threads.is_none() {
            // Each match gets one thread, as the cores are better spent on several matches at once.
            setup.threads = ThreadPool::default();
        }
        Ok(setup)
    }

    pub fn jobs(&self) -> usize {
        self.jobs.map_or_else(threads::cores, usize::from)
    }
}

pub fn progress_bar(played: usize, total: usize) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} matches, {eta} left").map_err(Error::failure)?;
    let bar = ProgressBar::new(total as u64).with_style(style).with_position(played as u64);
    // Matches that an earlier run played must not count towards the speed.
    bar.reset_eta();
    bar.tick();
    Ok(bar)
}
