//! Spreads work on ants over threads, in a way that can't change its result.

use std::sync::{Arc, Mutex};

use bevy_ecs::prelude::*;

use crate::error::{Error, Result};
use crate::sync::lock;

/// Ants are handed out in batches of at most this many, whatever the number of threads. A batch
/// is never empty, and is of one colony's workers or of its officers.
pub const BATCH: usize = if cfg!(test) { 16 } else { 2048 };
/// With fewer batches, waking the threads costs more than it saves.
const FEWEST_BATCHES: usize = 16;

/// The threads that help the one which plays the match.
#[derive(Resource, Clone, Default)]
pub struct ThreadPool(Option<Arc<rayon::ThreadPool>>);

impl ThreadPool {
    pub fn new(threads: usize) -> Result<Self> {
        if threads <= 1 {
            return Ok(Self(None));
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads - 1).build();
        let pool = pool.map_err(|cause| Error::failure(format!("cannot start {threads} threads: {cause}")))?;
        Ok(Self(Some(Arc::new(pool))))
    }

    /// The results come in the order of the batches.
    pub(in crate::battle) fn work<B: Send, R: Send>(
        &self,
        batches: impl Iterator<Item = B>,
        work: impl Fn(B) -> R + Send + Sync,
    ) -> Vec<R> {
        let Some(pool) = &self.0 else { return batches.map(work).collect() };
        let batches: Vec<B> = batches.collect();
        if batches.len() < FEWEST_BATCHES {
            return batches.into_iter().map(work).collect();
        }
        let mut results: Vec<Option<R>> = batches.iter().map(|_| None).collect();
        let waiting = Mutex::new(batches.into_iter().zip(&mut results));
        let next = || lock(&waiting).next();
        let take_batches = || std::iter::from_fn(next).for_each(|(batch, result)| *result = Some(work(batch)));
        // This thread starts at once, while the others are still waking up.
        pool.in_place_scope(|scope| {
            (0..pool.current_num_threads()).for_each(|_| scope.spawn(|_| take_batches()));
            take_batches();
        });
        results.into_iter().flatten().collect()
    }
}

/// One column of a table in batches. Nothing in a match uses change detection.
pub fn batches<T>(column: ContiguousMut<'_, T>) -> std::slice::ChunksMut<'_, T> {
    ContiguousMut::bypass_change_detection_split(column).0.chunks_mut(BATCH)
}

pub const DENSE: &str = "all of an ant's components are stored in tables";
