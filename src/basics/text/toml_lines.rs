//! Puts a line's number to what is wrong in a TOML file.

use crate::basics::error::Error;
use crate::basics::escape::{printable, quoted};

pub fn line_number(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
}

/// The error's line as `line 3: "…"`, and its cause.
pub fn toml_mistake(text: &str, error: &toml::de::Error) -> (String, String) {
    let number = line_number(text, error.span().map_or(0, |span| span.start));
    let line = text.lines().nth(number - 1).unwrap_or_default();
    (format!("line {number}: {}", quoted(line.trim())), printable(error.message().trim(), 400))
}

/// For `map_err`, with where in `text` the faulty value stands.
pub fn at_line(text: &str, span: std::ops::Range<usize>) -> impl Fn(Error) -> Error {
    move |error| error.at(format!("line {}", line_number(text, span.start)))
}
