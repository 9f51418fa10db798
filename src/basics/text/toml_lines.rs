//! Says on which line of a TOML file a mistake is.

use std::ops::Range;

use crate::basics::error::Error;
use crate::basics::escape::{printable, quoted};

/// A cause is cut short after this many characters, as it may quote the file.
const LONGEST_CAUSE: usize = 400;

/// The line, from 1, that holds the byte at `offset`.
pub fn line_number(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
}

pub struct TomlMistake {
    /// The line, as `line 3: "…"`.
    pub line: String,
    pub cause: String,
}

pub fn toml_mistake(text: &str, error: &toml::de::Error) -> TomlMistake {
    let offset = error.span().map_or(0, |span| span.start);
    let number = line_number(text, offset);
    let line = text.lines().nth(number - 1).unwrap_or_default();
    let place = format!("line {number}: {}", quoted(line.trim()));
    let cause = printable(error.message().trim(), LONGEST_CAUSE);
    TomlMistake { line: place, cause }
}

/// A function for `map_err` that puts the line of `span` in front of an error.
pub fn at_line(text: &str, span: Range<usize>) -> impl Fn(Error) -> Error {
    move |error| error.at(format!("line {}", line_number(text, span.start)))
}
