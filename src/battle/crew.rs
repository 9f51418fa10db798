//! Spreads work on ants over threads, in a way that can't change its result.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use rayon::prelude::*;

use crate::error::{Error, Result};

/// Ants are handed out in batches of at most this many, whatever the number of threads. A batch
/// is never empty, and is of one colony's workers or of its officers.
pub const BATCH: usize = if cfg!(test) { 16 } else { 2048 };
/// With fewer batches, waking the threads costs more than it saves.
const FEWEST_BATCHES: usize = 16;

#[derive(Resource, Clone, Default)]
pub struct Crew(Option<Arc<rayon::ThreadPool>>);

impl Crew {
    pub fn new(threads: usize) -> Result<Self> {
        if threads <= 1 {
            return Ok(Self(None));
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let pool = pool.map_err(|cause| Error::failure(format!("cannot start {threads} threads: {cause}")))?;
        Ok(Self(Some(Arc::new(pool))))
    }

    /// The results come in the order of the batches.
    pub(super) fn work<B: Send, R: Send>(
        &self,
        batches: impl Iterator<Item = B>,
        work: impl Fn(B) -> R + Send + Sync,
    ) -> Vec<R> {
        let Some(pool) = &self.0 else { return batches.map(work).collect() };
        let batches: Vec<B> = batches.collect();
        if batches.len() < FEWEST_BATCHES {
            return batches.into_iter().map(work).collect();
        }
        pool.install(|| batches.into_par_iter().with_max_len(1).map(work).collect())
    }
}

/// One column of a table in batches. Nothing in a match uses change detection.
pub fn batches<T>(column: ContiguousMut<'_, T>) -> std::slice::ChunksMut<'_, T> {
    ContiguousMut::bypass_change_detection_split(column).0.chunks_mut(BATCH)
}

pub const DENSE: &str = "all of an ant's components are stored in tables";
