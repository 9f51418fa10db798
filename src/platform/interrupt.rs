//! Clean-up and saving for when the process ends without running destructors: on a signal, or when
//! a desktop library calls `exit` (a lost display, Cmd-Q).

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use crate::basics::sync::lock;

#[cfg(not(target_family = "wasm"))]
const INTERRUPTED_STATUS: i32 = 130;

type Task = Box<dyn FnOnce() + Send>;
static TASKS: Mutex<BTreeMap<u64, Task>> = Mutex::new(BTreeMap::new());
static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on, the tasks are run however the process ends.
#[cfg(unix)]
pub fn listen() {
    use signal_hook::consts::{SIGALRM, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGVTALRM, SIGXCPU};
    use signal_hook::iterator::Signals;

    extern "C" fn at_exit() {
        run_tasks();
    }

    let fatal = [SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2, SIGALRM, SIGVTALRM, SIGXCPU];
    if let Ok(signals) = Signals::new(fatal.into_iter().filter(|&signal| is_ours_to_handle(signal))) {
        std::thread::spawn(move || answer_signals(signals));
    }
    // SAFETY: the function lives as long as the process, and aborts rather than unwind into C.
    unsafe { nix::libc::atexit(at_exit) };
}

/// A signal that `nohup` ignores, or that an embedding program handles, is left alone.
#[cfg(unix)]
fn is_ours_to_handle(signal: i32) -> bool {
    use nix::libc;

    // SAFETY: all zeros is a valid `sigaction`, and with a null new action the call only reads.
    let handler = unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &raw mut action);
        action.sa_sigaction
    };
    // Shells ignore SIGINT for any background job, so there it is not the user's choice.
    let is_ignored_by_shell = signal == libc::SIGINT && handler == libc::SIG_IGN;
    handler == libc::SIG_DFL || is_ignored_by_shell
}

#[cfg(unix)]
fn answer_signals(mut signals: signal_hook::iterator::Signals) {
    use std::time::{Duration, Instant};

    /// A second Ctrl-C that comes sooner than this is only an echo of the first, as from `timeout`.
    const ECHO: Duration = Duration::from_secs(1);

    let mut first_ctrl_c = None;
    for signal in signals.forever() {
        if signal == signal_hook::consts::SIGINT {
            let first = first_ctrl_c.get_or_insert_with(Instant::now);
            if first.elapsed() >= ECHO {
                // The user has asked again, and gives up on tasks that are stuck.
                signal_hook::low_level::exit(INTERRUPTED_STATUS);
            }
        }
        let was_interrupted = INTERRUPTED.swap(true, Ordering::SeqCst);
        if !was_interrupted {
            // The tasks get a thread of their own, so that this one still hears a later Ctrl-C.
            std::thread::spawn(run_tasks_and_exit);
        }
    }
}

/// A browser ends a page without warning, so there is nothing to listen for.
#[cfg(target_family = "wasm")]
pub fn listen() {}

/// From now on, the tasks are run on Ctrl-C.
#[cfg(windows)]
pub fn listen() {
    // This fails where the program that embeds us has already set a handler through this crate.
    let _ = ctrlc::set_handler(|| {
        INTERRUPTED.store(true, Ordering::SeqCst);
        run_tasks_and_exit();
    });
}

#[cfg(not(target_family = "wasm"))]
fn run_tasks_and_exit() {
    run_tasks();
    std::process::exit(INTERRUPTED_STATUS);
}

/// Runs the newest task first, as destructors would run.
#[cfg(not(target_family = "wasm"))]
fn run_tasks() {
    // A logout both signals us and closes the display, and neither exit may cut the other's saving short.
    static RUNNING: Mutex<()> = Mutex::new(());
    let _running = lock(&RUNNING);
    let tasks = std::mem::take(&mut *lock(&TASKS));
    for task in tasks.into_values().rev() {
        task();
    }
}

/// This never returns once an interruption has begun.
pub fn halt_if_interrupted() {
    while INTERRUPTED.load(Ordering::SeqCst) {
        std::thread::park();
    }
}

/// A task that is run if the process ends while this lives.
pub struct OnInterrupt {
    key: u64,
}

impl OnInterrupt {
    pub fn new(task: impl FnOnce() + Send + 'static) -> Self {
        static NEXT_KEY: AtomicU64 = AtomicU64::new(0);
        let key = NEXT_KEY.fetch_add(1, Ordering::Relaxed);
        lock(&TASKS).insert(key, Box::new(task));
        Self { key }
    }

    /// Runs the task now, unless an interruption has already taken it.
    #[cfg(all(feature = "window", not(target_family = "wasm")))]
    pub fn run_now(&self) {
        if let Some(task) = self.take() {
            task();
        }
    }

    /// The lock is released on return, as a task may own other guards.
    fn take(&self) -> Option<Task> {
        lock(&TASKS).remove(&self.key)
    }
}

impl Drop for OnInterrupt {
    fn drop(&mut self) {
        self.take();
    }
}
