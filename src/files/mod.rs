//! Reading files as people save them, and writing files without ever spoiling a good one.

#[cfg(feature = "window")]
mod animation;
mod picture;
mod staged;
mod text;

#[cfg(feature = "window")]
pub use animation::Animation;
pub use picture::png;
pub use staged::{StagedFile, save, save_spare};
pub use text::{plain_text, read_bytes, read_text};
