//! Spreads batches of work over threads, in a way that can't change their results.

use std::sync::{Arc, Mutex};

use bevy_ecs::resource::Resource;

use crate::basics::error::{Error, Result};
use crate::basics::sync::lock;

/// With fewer batches, waking the threads costs more than it saves.
const FEWEST_BATCHES: usize = 16;

/// The threads that help the one which plays the match. The default has none.
#[derive(Resource, Clone, Default)]
pub struct ThreadPool {
    helpers: Option<Arc<rayon::ThreadPool>>,
}

impl ThreadPool {
    /// `threads` counts the caller's own.
    pub fn new(threads: usize) -> Result<Self> {
        if threads <= 1 {
            return Ok(Self::default());
        }
        let helpers = rayon::ThreadPoolBuilder::new().num_threads(threads - 1).build();
        let helpers = helpers.map_err(|cause| Error::failure(format!("cannot start {threads} threads: {cause}")))?;
        Ok(Self { helpers: Some(Arc::new(helpers)) })
    }

    /// The results come in the order of the batches.
    pub fn work<Batch: Send, Outcome: Send>(
        &self,
        batches: impl Iterator<Item = Batch>,
        work: impl Fn(Batch) -> Outcome + Send + Sync,
    ) -> Vec<Outcome> {
        let Some(helpers) = &self.helpers else { return batches.map(work).collect() };
        let batches: Vec<Batch> = batches.collect();
        if batches.len() < FEWEST_BATCHES {
            return batches.into_iter().map(work).collect();
        }
        let mut results: Vec<Option<Outcome>> = batches.iter().map(|_| None).collect();
        let waiting = Mutex::new(batches.into_iter().zip(&mut results));
        // In a closure of its own, the lock is released before the work begins.
        let next_batch = || lock(&waiting).next();
        let take_batches = || {
            while let Some((batch, result)) = next_batch() {
                *result = Some(work(batch));
            }
        };
        helpers.in_place_scope(|scope| {
            for _ in 0..helpers.current_num_threads() {
                scope.spawn(|_| take_batches());
            }
            // This thread starts at once, while the others are still waking up.
            take_batches();
        });
        results.into_iter().flatten().collect()
    }
}
