//! Reading files as people save them, and writing files without ever spoiling a good one.

#[cfg(feature = "window")]
mod animation;
mod picture;
mod staged;
mod text;
mod toml_lines;

#[cfg(feature = "window")]
pub use animation::Animation;
pub use picture::png;
pub use staged::{StagedFile, make_folder, save, save_spare};
pub use text::{plain_text, read_bytes, read_text};
pub use toml_lines::{at_line, line_number, toml_mistake};

/// The game's own place in the system's folder for settings.
pub fn usual_folder() -> Option<std::path::PathBuf> {
    dirs::config_dir().map(|folder| folder.join("myrmex"))
}
