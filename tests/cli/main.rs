//! The `myrmex` command, run as a user would. One binary, because each would link Bevy again.

mod games;
mod mistakes;
mod run;
mod settings;
mod support;
mod trace;
#[cfg(all(feature = "window", target_os = "linux"))]
mod window;
