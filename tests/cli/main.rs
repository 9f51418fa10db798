//! The `myrmex` command, run as a user would. One binary, because each would link Bevy again.

mod architecture;
mod arena;
#[cfg(unix)]
mod bot_slips;
#[cfg(unix)]
mod bots;
mod challenges;
mod compare;
mod contests;
mod exports;
mod games;
#[cfg(target_os = "linux")]
mod interruptions;
mod maps;
mod mistakes;
mod own_files;
#[cfg(target_os = "linux")]
mod processes;
mod release;
mod release_2;
mod replays;
mod run;
mod settings;
mod sites;
mod starters;
mod support;
mod tools;
mod tournaments;
mod trace;
#[cfg(all(feature = "window", target_os = "linux"))]
mod window;
#[cfg(windows)]
mod windows;
