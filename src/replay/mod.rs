//! Replays: every choice that was made in a match, so that the rules alone can play it again.

mod container;
mod cursor;
mod effort;
mod entry;
mod moves;
mod recorder;
#[cfg(test)]
mod tests;

pub use container::MAGIC;
pub use cursor::{Cursor, Replay};
pub use recorder::Recorder;

use crate::error::Error;

fn damaged(why: impl std::fmt::Display) -> Error {
    Error::bad_input(format!("the replay is damaged: {why}"))
}
