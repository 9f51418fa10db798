//! Players' own brains: modules in the [`sandbox`], and programs that talk over their standard input and output.
//!
//! Each program has a [`supervisor`] thread, so bots think at the same time and nobody else ever blocks on one.

mod bot;
mod last_words;
mod launch_failure;
mod limits;
mod log;
mod program;
mod protocol;
mod sandbox;
mod starters;
mod stopwatch;
mod streams;
mod supervisor;

pub use bot::{Bot, try_out};
pub use limits::TimeLimits;
pub use log::BotLog;
pub use program::{PYTHON, Program};
pub use sandbox::{BotModule, SandboxLimits, Sandboxed};
pub use starters::Language;
pub use supervisor::{BEFORE_READY, BotOptions};
