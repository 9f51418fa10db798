//! Long work that goes on while the window keeps drawing.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::threads::catching_panics;
use super::{IS_BROWSER, Instant};
use crate::basics::error::Result;
use crate::basics::sync::lock;

/// A job with no thread works for as long as the rest of the frame took, within these bounds.
const SHORTEST_SLICE: Duration = Duration::from_millis(8);
const LONGEST_SLICE: Duration = Duration::from_millis(100);
/// How long a job's thread sleeps when its work has to wait.
const NAP: Duration = Duration::from_millis(2);

/// What one short step of a job's work has come to.
pub enum Progress<T> {
    Working,
    /// Nothing can be done until something else has happened.
    Waiting,
    Done(T),
}

type Step<T> = Box<dyn FnMut() -> Result<Progress<T>> + Send>;

/// Work that is done in short steps: on a thread of its own on a desktop, and in a slice of each
/// frame in a browser. A panic in a step comes back as an error. Dropping the job stops it.
pub struct Job<T> {
    runner: Runner<T>,
    is_wanted: Arc<AtomicBool>,
}

enum Runner<T> {
    /// The thread gives `None` if the job was dropped before it was done.
    Thread(JoinHandle<Option<Result<T>>>),
    /// The mutex only lets a Bevy resource hold the job.
    Slices {
        step: Mutex<Step<T>>,
        last_ended: Instant,
    },
    Ended,
}

impl<T: Send + 'static> Job<T> {
    /// Calls `step` again and again, until it is done or fails.
    pub fn start(step: impl FnMut() -> Result<Progress<T>> + Send + 'static) -> Self {
        if IS_BROWSER { Self::in_slices(Box::new(step)) } else { Self::on_a_thread(Box::new(step)) }
    }

    fn in_slices(step: Step<T>) -> Self {
        Self {
            runner: Runner::Slices { step: Mutex::new(step), last_ended: Instant::now() },
            is_wanted: Arc::new(AtomicBool::new(true)),
        }
    }

    fn on_a_thread(mut step: Step<T>) -> Self {
        let is_wanted = Arc::new(AtomicBool::new(true));
        let is_still_wanted = is_wanted.clone();
        let thread = thread::spawn(move || {
            while is_still_wanted.load(Ordering::Relaxed) {
                match catching_panics(&mut step) {
                    Ok(Progress::Working) => {}
                    Ok(Progress::Waiting) => thread::sleep(NAP),
                    Ok(Progress::Done(value)) => return Some(Ok(value)),
                    Err(error) => return Some(Err(error)),
                }
            }
            None
        });
        Self { runner: Runner::Thread(thread), is_wanted }
    }

    /// Call this on every frame. It gives the outcome once, when there is one.
    pub fn poll(&mut self) -> Option<Result<T>> {
        match &mut self.runner {
            Runner::Thread(thread) if thread.is_finished() => self.wait(),
            Runner::Thread(_) | Runner::Ended => None,
            Runner::Slices { step, last_ended } => {
                let slice = last_ended.elapsed().clamp(SHORTEST_SLICE, LONGEST_SLICE);
                let outcome = work_for(slice, &mut lock(step));
                *last_ended = Instant::now();
                if outcome.is_some() {
                    self.runner = Runner::Ended;
                }
                outcome
            }
        }
    }

    /// Blocks until the work is over. Gives `None` if the outcome has been taken before.
    pub fn wait(&mut self) -> Option<Result<T>> {
        match std::mem::replace(&mut self.runner, Runner::Ended) {
            Runner::Thread(thread) => thread.join().expect("a job catches the panics of its steps"),
            Runner::Slices { step, .. } => loop {
                if let Some(outcome) = work_for(LONGEST_SLICE, &mut lock(&step)) {
                    return Some(outcome);
                }
            },
            Runner::Ended => None,
        }
    }
}

fn work_for<T>(slice: Duration, step: &mut Step<T>) -> Option<Result<T>> {
    let started = Instant::now();
    while started.elapsed() < slice {
        match catching_panics(&mut *step) {
            Ok(Progress::Working) => {}
            Ok(Progress::Waiting) => break,
            Ok(Progress::Done(value)) => return Some(Ok(value)),
            Err(error) => return Some(Err(error)),
        }
    }
    None
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.is_wanted.store(false, Ordering::Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    const BOTH_WAYS: [fn(Step<u32>) -> Job<u32>; 2] = [Job::on_a_thread, Job::in_slices];

    fn poll_to_the_end(job: &mut Job<u32>) -> Result<u32> {
        loop {
            if let Some(outcome) = job.poll() {
                return outcome;
            }
        }
    }

    #[test]
    fn a_job_waits_for_its_input_and_gives_its_outcome_once() {
        for start in BOTH_WAYS {
            let (sender, numbers) = mpsc::channel();
            let mut job = start(Box::new(move || Ok(numbers.try_recv().map_or(Progress::Waiting, Progress::Done))));
            assert!(job.poll().is_none());
            sender.send(7).unwrap();
            assert_eq!(poll_to_the_end(&mut job).unwrap(), 7);
            assert!(job.poll().is_none());
        }
    }

    #[test]
    fn a_panic_comes_back_as_an_error_that_names_it() {
        for start in BOTH_WAYS {
            let error = poll_to_the_end(&mut start(Box::new(|| panic!("the step broke")))).unwrap_err();
            assert!(error.to_string().contains("the step broke"), "{error}");
        }
    }

    #[test]
    fn endless_work_lets_a_poll_return_and_stops_when_its_job_is_dropped() {
        for start in BOTH_WAYS {
            let (held_by_the_work, watcher) = mpsc::channel::<()>();
            let mut job = start(Box::new(move || {
                let _ = &held_by_the_work;
                Ok(Progress::Working)
            }));
            assert!(job.poll().is_none());
            drop(job);
            assert_eq!(watcher.recv_timeout(Duration::from_secs(60)), Err(mpsc::RecvTimeoutError::Disconnected));
        }
    }
}
