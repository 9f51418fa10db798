//! Replays: every choice that was made in a match, so that the rules alone can play it again.

mod bookmark;
mod budget;
mod container;
mod cursor;
mod entry;
mod moves;
mod recorded;
mod recorder;
mod recording;
#[cfg(test)]
mod tests;

pub use bookmark::Bookmark;
pub use container::{FILE_LIMIT_MIB, MAGIC};
pub use cursor::{Cursor, Replay};
pub use recorder::Recorder;
pub use recording::Recording;

use crate::basics::error::Error;

fn damaged(why: impl std::fmt::Display) -> Error {
    Error::bad_input(format!("the replay is damaged: {why}"))
}
