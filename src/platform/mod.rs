//! All that differs between a desktop and a browser: clocks, threads, files, dialogs, signals and processes.
//!
//! The rules, brains, sandbox, replays and the window's plugins reach the system only through this module.

#[cfg(all(feature = "window", not(target_family = "wasm")))]
pub mod dialog;
pub mod disk;
#[cfg(feature = "window")]
pub mod display;
#[cfg(all(feature = "window", not(target_family = "wasm")))]
mod graphics;
pub mod interrupt;
#[cfg(feature = "window")]
mod job;
mod named_file;
pub mod output;
#[cfg(target_family = "wasm")]
pub mod page;
pub mod process;
mod thread_pool;
pub mod threads;
#[cfg(windows)]
pub mod windows;

#[cfg(feature = "window")]
pub use job::{Job, Progress};
#[cfg(feature = "window")]
pub use named_file::Draft;
pub use named_file::NamedFile;
pub use thread_pool::ThreadPool;
/// The standard library's own on a desktop. That one panics in a browser.
pub use web_time::Instant;

use crate::basics::escape::shell_word;

pub const IS_BROWSER: bool = cfg!(target_family = "wasm");

/// The program's name as the user typed it, for commands that they can paste.
pub fn program_name() -> String {
    let Some(typed) = std::env::args_os().next() else { return "myrmex".to_owned() };
    let name = shell_word(&typed.to_string_lossy());
    // PowerShell takes a first word in quotes for text.
    if cfg!(windows) && name.starts_with(['"', '\'']) { "myrmex".to_owned() } else { name }
}
