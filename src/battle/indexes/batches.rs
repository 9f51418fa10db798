//! Cuts the ants into batches, which a [`ThreadPool`](crate::platform::ThreadPool) can share out.

use bevy_ecs::prelude::*;

/// Ants are handed out in batches of at most this many, whatever the number of threads. A batch
/// is never empty, and is of one colony's workers or of its officers.
pub const BATCH: usize = if cfg!(test) { 16 } else { 2048 };

/// One column of a table in batches. Nothing in a match uses change detection.
pub fn batches<T>(column: ContiguousMut<'_, T>) -> std::slice::ChunksMut<'_, T> {
    ContiguousMut::bypass_change_detection_split(column).0.chunks_mut(BATCH)
}

pub const DENSE: &str = "all of an ant's components are stored in tables";
