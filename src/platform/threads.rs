//! Many matches at once, one to a thread.

use std::num::NonZero;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, mpsc};

use crate::basics::error::{Error, Result};
use crate::basics::sync::lock;
use crate::platform::interrupt;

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
            let job = move || while next().is_some_and(|task| sender.send(catching_panics(|| work(task))).is_ok()) {};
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

/// Turns a panic into an error, for work on a thread that nobody would see fail.
pub fn catching_panics<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|payload| Err(Error::failure(format!("the work crashed: {}", panic_message(&*payload)))))
}

pub fn panic_message(payload: &(dyn std::any::Any + Send)) -> &str {
    let text = payload.downcast_ref::<String>().map(String::as_str);
    text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("unknown cause")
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
