//! Reads files from the disk, and writes them without ever spoiling a good one.
//!
//! Commands use these functions directly. The game itself goes through [`NamedFile`](super::NamedFile).

mod drafts;
mod errors;
mod reading;
mod staged;

pub use reading::{read_bytes, read_text};
pub use staged::{StagedFile, make_folder, save, save_spare};
