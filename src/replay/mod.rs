//! Replays: every choice that was made in a match, so that the rules alone can play it again.

mod bookmark;
mod budget;
mod container;
mod cursor;
mod entry;
mod errors;
mod moves;
mod opened;
mod reader;
mod recorded;
mod recorder;
mod recording;
mod start;
#[cfg(test)]
mod tests;

pub use bookmark::Bookmark;
pub use container::FILE_LIMIT_MIB;
#[cfg(feature = "window")]
pub use container::MAGIC;
pub use cursor::Cursor;
pub use opened::Replay;
pub use recorder::Recorder;
pub use recording::Recording;
