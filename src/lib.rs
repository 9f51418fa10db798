//! Myrmex: ant colonies forage, relay their queen's orders and fight.
//!
//! To write a colony's brain in Rust, implement [`Brain`] and hand it to [`Myrmex`], which gives
//! you the whole command line and window with your brain among the built-in ones.

#![warn(missing_docs)]

mod basics;
mod battle;
mod bots;
mod brains;
mod challenge;
mod cli;
mod compare;
mod hunt;
mod map;
mod platform;
mod play;
mod replay;
mod settings;
pub mod simon;
mod terminal;
mod tournament;
mod watch;
#[cfg(feature = "window")]
mod window;

use std::process::ExitCode;

pub use basics::chance::Chance;
pub use basics::grid::Direction;
pub use battle::{Action, Brain, Caste, Decision, Delivery, Flag, Loss, Order, Patch, Report, Rules, Senses, Sighting};
pub use map::Resource;

/// The whole program.
#[derive(Default)]
pub struct Myrmex {
    roster: brains::Roster,
}

impl Myrmex {
    /// The program with only its built-in brains.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a brain that `--brain NAME` and the window's picker can choose.
    #[must_use]
    pub fn with_brain(mut self, name: &str, brain: impl Brain) -> Self {
        self.roster.add(name, "Added by this program.", brain);
        self
    }

    /// Does what the process's arguments ask for.
    pub fn run(self) -> ExitCode {
        cli::main(&self.roster)
    }
}
