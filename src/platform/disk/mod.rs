//! Reads files from the disk, and writes them without ever spoiling a good one.
//!
//! Commands use these functions directly. The game itself goes through [`NamedFile`](super::NamedFile).

mod drafts;
mod errors;
#[cfg(not(target_family = "wasm"))]
mod lookup;
mod reading;
mod staged;

#[cfg(not(target_family = "wasm"))]
pub use lookup::*;
pub use reading::{read_bytes, read_text};
pub use staged::{StagedFile, make_folder, save, save_spare};
