//! Many matches at once, one to a thread.

use std::num::NonZero;
use std::sync::{Mutex, mpsc};

use crate::error::{Error, Result};
use crate::interrupt;
use crate::sync::lock;

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}

/// How many jobs leave a window smooth, if their thread has called [`give_way`].
pub fn free_cores() -> usize {
    if cfg!(target_os = "linux") { cores() } else { (cores() - 1).max(1) }
}

/// From now on this thread, and those that it starts, get only the time that others leave.
pub fn give_way() {
    // Elsewhere the whole process would be slowed.
    #[cfg(target_os = "linux")]
    // SAFETY: `nice` touches no memory of ours.
    let _ = unsafe { nix::libc::nice(19) };
}

/// Starts `tasks` in their order on `jobs` threads, and hands each outcome over as it comes.
pub fn run<Task: Sync, Outcome: Send>(
    tasks: &[Task],
    jobs: usize,
    work: impl Fn(&Task) -> Result<Outcome> + Sync,
    mut ended: impl FnMut(Outcome) -> Result<()>,
) -> Result<()> {
    let waiting = Mutex::new(tasks.iter());
    let (next, work) = (|| lock(&waiting).next(), &work);
    std::thread::scope(|scope| {
        let (sender, outcomes) = mpsc::channel();
        for _ in 0..jobs.min(tasks.len()) {
            let sender = sender.clone();
            // An error drops the receiver, which stops every job after its present task.
            let job = move || while next().is_some_and(|task| sender.send(work(task)).is_ok()) {};
            std::thread::Builder::new()
                .spawn_scoped(scope, job)
                .map_err(|cause| Error::failure(format!("cannot start a job: {cause}")))?;
        }
        drop(sender);
        outcomes.into_iter().try_for_each(|outcome| {
            interrupt::halt_if_interrupted();
            ended(outcome?)
        })
    })
}
