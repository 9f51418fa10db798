//! Players' own brains: modules in the [`sandbox`], and [`programs`] that talk over their standard input and output.

mod log;
mod options;
mod programs;
mod sandbox;
mod starters;
mod text_limits;
mod time_limits;

pub use log::{BotLog, LogLine};
pub use options::BotOptions;
#[cfg(feature = "window")]
pub use programs::PYTHON;
pub use programs::{BEFORE_READY, Bot, Program, try_out};
pub use sandbox::{BotModule, SandboxLimits, Sandboxed};
pub use starters::Language;
pub use time_limits::TimeLimits;
