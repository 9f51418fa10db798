//! A run that is played to its end out of sight, for how it would have gone.

use std::time::Duration;

use crate::basics::error::Error;
use crate::platform::{Job, Progress};
use crate::window::story::{Run, Summary};

/// How long one step of the job waits for a bot.
const BOT_PATIENCE: Duration = Duration::from_millis(50);

/// The run stops when this is dropped.
pub struct BackgroundRun {
    job: Job<Summary>,
    summary: Summary,
    failure: Option<Error>,
}

impl BackgroundRun {
    pub fn finish(mut run: Run) -> Self {
        let summary = run.summary();
        let job = Job::start(move || {
            if run.session().game().is_over() {
                return Ok(Progress::Done(run.summary()));
            }
            run.advance(BOT_PATIENCE);
            Ok(Progress::Working)
        });
        Self { job, summary, failure: None }
    }

    /// To be called once a frame.
    pub fn poll(&mut self) {
        match self.job.poll() {
            Some(Ok(summary)) => self.summary = summary,
            Some(Err(error)) => self.failure = Some(error),
            None => {}
        }
    }

    /// The run as it was handed over, until it has reached its end.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// Why the run will never reach its end.
    pub fn failure(&self) -> Option<&Error> {
        self.failure.as_ref()
    }
}
