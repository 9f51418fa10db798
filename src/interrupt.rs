//! What must be put right when Ctrl-C or a signal ends the process, which runs no destructors.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::sync::lock;

const INTERRUPTED_STATUS: i32 = 130;

type Chore = Box<dyn FnOnce() + Send>;
static CHORES: Mutex<BTreeMap<u64, Chore>> = Mutex::new(BTreeMap::new());

pub fn listen() {
    #[cfg(target_os = "linux")]
    respect_nohup();
    // It fails only where the program that embeds us has a handler of its own, which then stands.
    let _ = ctrlc::set_handler(|| {
        // Held to the end, so that no thread gets to report a bot that was killed here as failed.
        let mut chores = lock(&CHORES);
        std::mem::take(&mut *chores).into_values().for_each(|chore| chore());
        std::process::exit(INTERRUPTED_STATUS);
    });
}

/// The handler takes over SIGHUP even where it was being ignored, so there it is blocked instead.
/// This must come before any thread starts, as threads inherit the block.
#[cfg(target_os = "linux")]
fn respect_nohup() {
    use nix::sys::signal::{SIGHUP, SigSet};
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    if ignored.is_some_and(|signals| signals & 1 << (SIGHUP as u32 - 1) != 0) {
        let _ = SigSet::from(SIGHUP).thread_block();
    }
}

/// Never returns once an interruption has begun.
pub fn halt_if_interrupted() {
    drop(lock(&CHORES));
}

/// A chore that is done if the process is interrupted while this lives.
pub struct OnInterrupt(u64);

impl OnInterrupt {
    pub fn new(chore: impl FnOnce() + Send + 'static) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        let key = NEXT.fetch_add(1, Ordering::Relaxed);
        lock(&CHORES).insert(key, Box::new(chore));
        Self(key)
    }
}

impl Drop for OnInterrupt {
    fn drop(&mut self) {
        lock(&CHORES).remove(&self.0);
    }
}
