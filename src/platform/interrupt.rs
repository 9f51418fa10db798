//! Clean-up and saving for when the process ends without running destructors: on a signal, or when
//! a desktop library calls `exit` (a lost display, Cmd-Q).

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use crate::basics::sync::lock;

const INTERRUPTED_STATUS: i32 = 130;

type Task = Box<dyn FnOnce() + Send>;
static TASKS: Mutex<BTreeMap<u64, Task>> = Mutex::new(BTreeMap::new());
static INTERRUPTED: AtomicBool = AtomicBool::new(false);

#[cfg(unix)]
pub fn listen() {
    use nix::libc;
    use signal_hook::consts::{SIGALRM, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGVTALRM, SIGXCPU};

    // What `nohup` ignores or an embedding program handles stays so. Shells ignore SIGINT for any background job.
    let is_ours = |&signal: &i32| {
        // SAFETY: all zeros is a valid `sigaction`, and with a null new action the call only reads.
        let handler = unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &raw mut action);
            action.sa_sigaction
        };
        handler == libc::SIG_DFL || signal == SIGINT && handler == libc::SIG_IGN
    };
    let fatal = [SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2, SIGALRM, SIGVTALRM, SIGXCPU];
    if let Ok(mut signals) = signal_hook::iterator::Signals::new(fatal.into_iter().filter(is_ours)) {
        std::thread::spawn(move || {
            let mut ctrl_c_since = None;
            for signal in signals.forever() {
                // A later Ctrl-C gives up on tasks that are stuck. One at once is only an echo, as from `timeout`.
                let waited = || ctrl_c_since.get_or_insert_with(std::time::Instant::now).elapsed();
                if (signal == SIGINT).then(waited).is_some_and(|waited| waited.as_secs() >= 1) {
                    signal_hook::low_level::exit(INTERRUPTED_STATUS);
                }
                if !INTERRUPTED.swap(true, Ordering::SeqCst) {
                    std::thread::spawn(finish);
                }
            }
        });
    }

    extern "C" fn at_exit() {
        run_tasks();
    }
    // SAFETY: the function lives as long as the process, and aborts rather than unwind into C.
    unsafe { libc::atexit(at_exit) };
}

#[cfg(windows)]
pub fn listen() {
    // It fails where the program that embeds us has already set a handler through this crate.
    let _ = ctrlc::set_handler(|| {
        INTERRUPTED.store(true, Ordering::SeqCst);
        finish();
    });
}

fn finish() {
    run_tasks();
    std::process::exit(INTERRUPTED_STATUS);
}

/// The newest first, as destructors would run.
fn run_tasks() {
    // A logout both signals us and closes the display, and neither exit may cut the other's saving short.
    static RUNNING: Mutex<()> = Mutex::new(());
    let _running = lock(&RUNNING);
    let tasks = std::mem::take(&mut *lock(&TASKS));
    tasks.into_values().rev().for_each(|task| task());
}

/// Never returns once an interruption has begun.
pub fn halt_if_interrupted() {
    while INTERRUPTED.load(Ordering::SeqCst) {
        std::thread::park();
    }
}

/// A task that is run if the process ends while this lives.
pub struct OnInterrupt(u64);

impl OnInterrupt {
    pub fn new(task: impl FnOnce() + Send + 'static) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        let key = NEXT.fetch_add(1, Ordering::Relaxed);
        lock(&TASKS).insert(key, Box::new(task));
        Self(key)
    }

    /// Runs the task now, unless an interruption has already taken it.
    pub fn run_now(&self) {
        self.take().into_iter().for_each(|task| task());
    }

    /// The lock is released on return, as a task may own other guards.
    fn take(&self) -> Option<Task> {
        lock(&TASKS).remove(&self.0)
    }
}

impl Drop for OnInterrupt {
    fn drop(&mut self) {
        self.take();
    }
}
