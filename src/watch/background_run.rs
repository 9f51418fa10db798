//! A run that is played to its end on a thread of its own, for how it would have gone.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::run::{Run, Summary};

pub struct BackgroundRun {
    so_far: Summary,
    ended: Arc<OnceLock<Summary>>,
}

impl BackgroundRun {
    /// It stops when this is dropped.
    pub fn finish(mut run: Run) -> Self {
        let (so_far, ended) = (run.summary(), Arc::new(OnceLock::new()));
        let wanted = Arc::downgrade(&ended);
        std::thread::spawn(move || {
            while wanted.strong_count() > 0 && run.advance(Duration::ZERO) {}
            wanted.upgrade().map(|ended| ended.set(run.summary()).is_ok())
        });
        Self { so_far, ended }
    }

    /// Until it is over, as it was handed over.
    pub fn summary(&self) -> &Summary {
        self.ended.get().unwrap_or(&self.so_far)
    }
}
