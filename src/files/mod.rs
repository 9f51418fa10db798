//! Reading files as people save them, and writing files without ever spoiling a good one.

#[cfg(feature = "window")]
mod animation;
mod drafts;
mod picture;
mod staged;
mod text;
mod toml_lines;
mod typography;

#[cfg(feature = "window")]
pub use animation::Animation;
pub use picture::png;
pub use staged::{StagedFile, make_folder, save, save_spare};
pub use text::{read_bytes, read_text, text_of};
pub use toml_lines::{at_line, line_number, toml_mistake};
pub use typography::{all_plain, plain_outside_strings, plain_text, read_toml};

/// The game's own place in the system's folder for settings.
pub fn usual_folder() -> Option<std::path::PathBuf> {
    dirs::config_dir().map(|folder| folder.join("myrmex"))
}
