//! Programs that play a colony over their standard input and output.
//!
//! Each has a [`supervisor`] thread, so bots think at the same time and nobody else ever blocks on one.

mod bot;
mod last_words;
mod launch_failure;
mod limits;
mod log;
mod process;
mod program;
mod protocol;
mod starters;
mod stopwatch;
mod streams;
mod supervisor;

pub use bot::{Bot, try_out};
pub use limits::TimeLimits;
pub use log::BotLog;
pub use program::Program;
pub use starters::Language;
pub use supervisor::{BEFORE_READY, BotOptions};
