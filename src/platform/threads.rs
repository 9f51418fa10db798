//! Many matches at once, one to a thread.

use std::num::NonZero;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, mpsc};

use super::interrupt;
use crate::basics::error::{Error, Result};
use crate::basics::sync::lock;

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}

/// How many jobs leave a window smooth, if their thread has called [`give_way`].
#[cfg(feature = "window")]
pub fn free_cores() -> usize {
    if cfg!(target_os = "linux") { cores() } else { (cores() - 1).max(1) }
}

/// From now on this thread, and those that it starts, get only the time that others leave.
#[cfg(feature = "window")]
pub fn give_way() {
    // Only Linux gives each thread a priority of its own. Elsewhere the whole process would be slowed.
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
    // The lock is held only for this call, and not while the task is worked on.
    let next_task = || lock(&waiting).next();
    let run_job = |sender: mpsc::Sender<Result<Outcome>>| {
        while let Some(task) = next_task() {
            let outcome = catching_panics(|| work(task));
            // An error drops the receiver, which stops every job after its present task.
            if sender.send(outcome).is_err() {
                break;
            }
        }
    };
    std::thread::scope(|scope| {
        let (sender, outcomes) = mpsc::channel();
        for _ in 0..jobs.min(tasks.len()) {
            let sender = sender.clone();
            std::thread::Builder::new()
                .spawn_scoped(scope, || run_job(sender))
                .map_err(|cause| Error::failure(format!("cannot start a job: {cause}")))?;
        }
        // The outcomes end once every sender is gone, so only the jobs may keep one.
        drop(sender);
        for outcome in outcomes {
            interrupt::halt_if_interrupted();
            ended(outcome?)?;
        }
        Ok(())
    })
}

/// Turns a panic into an error, for work on a thread that nobody would see fail.
pub fn catching_panics<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    match panic::catch_unwind(AssertUnwindSafe(work)) {
        Ok(outcome) => outcome,
        Err(payload) => Err(Error::failure(format!("the work crashed: {}", panic_message(&*payload)))),
    }
}

pub fn panic_message(payload: &(dyn std::any::Any + Send)) -> &str {
    if let Some(formatted) = payload.downcast_ref::<String>() {
        formatted
    } else if let Some(literal) = payload.downcast_ref::<&str>() {
        literal
    } else {
        "unknown cause"
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_on_another_thread_comes_back_as_an_error_that_names_it() {
        let work = |&task: &u32| if task == 3 { panic!("task {task} broke") } else { Ok(task) };
        let error = run(&[1, 2, 3, 4], 2, work, |_| Ok(())).unwrap_err();
        assert!(error.to_string().contains("task 3 broke"), "{error}");
    }
}
