//! Sharing between threads.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Cleaning up must go on even after another thread has panicked.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
