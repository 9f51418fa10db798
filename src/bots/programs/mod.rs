//! Bots that are programs. `docs/programs.md` describes how they talk to the game.
//!
//! Each program has a [`supervisor`] thread, so bots think at the same time and nobody else ever blocks on one.

mod bot;
mod last_words;
mod launch_failure;
mod program;
mod protocol;
mod shell_syntax;
mod stopwatch;
mod streams;
mod supervisor;

pub use bot::{Bot, try_out};
pub use program::{PYTHON, Program};
pub use supervisor::BEFORE_READY;
