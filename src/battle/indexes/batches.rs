//! Cuts the ants into batches, which a [`ThreadPool`](crate::platform::ThreadPool) can share out.

use bevy_ecs::prelude::*;

/// Ants are handed out in batches of at most this many, whatever the number of threads. A batch
/// is never empty, and holds either one colony's workers or its officers.
pub const BATCH: usize = if cfg!(test) { 16 } else { 2048 };

/// Cuts one column of a table into batches. It bypasses change detection, which nothing in a match uses.
pub fn batches<T>(column: ContiguousMut<'_, T>) -> std::slice::ChunksMut<'_, T> {
    let (components, _change_ticks) = ContiguousMut::bypass_change_detection_split(column);
    components.chunks_mut(BATCH)
}

/// Why a query for ants can always be read table by table.
pub const DENSE: &str = "all of an ant's components are stored in tables";
