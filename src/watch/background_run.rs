//! A run that is played to its end on a thread of its own, for how it would have gone.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::run::{Run, Summary};
use crate::error::{Error, Result};
use crate::jobs;

/// How soon it notices, while a bot thinks, that it is no longer wanted.
const PATIENCE: Duration = Duration::from_millis(50);

pub struct BackgroundRun {
    so_far: Summary,
    ended: Arc<OnceLock<Result<Summary>>>,
}

impl BackgroundRun {
    /// It stops when this is dropped.
    pub fn finish(mut run: Run) -> Self {
        let so_far = run.summary();
        let ended = Arc::new(OnceLock::new());
        let wanted = Arc::downgrade(&ended);
        std::thread::spawn(move || {
            let outcome = jobs::catching_panics(|| {
                while wanted.strong_count() > 0 && !run.session().game().is_over() {
                    run.advance(PATIENCE);
                }
                Ok(run.summary())
            });
            if let Some(ended) = wanted.upgrade() {
                ended.get_or_init(|| outcome);
            }
        });
        Self { so_far, ended }
    }

    /// Until it is over, as it was handed over.
    pub fn summary(&self) -> &Summary {
        match self.ended.get() {
            Some(Ok(summary)) => summary,
            _ => &self.so_far,
        }
    }

    /// Why it will never be over.
    pub fn failure(&self) -> Option<&Error> {
        self.ended.get()?.as_ref().err()
    }
}
