//! Reads text as people really save and type it.

mod decoding;
mod toml_lines;
mod typography;

pub use decoding::text_of;
pub use toml_lines::{TomlMistake, at_line, line_number, toml_mistake};
pub use typography::{all_plain, plain_outside_strings, plain_text, read_toml};
