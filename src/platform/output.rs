//! Results to standard output and remarks to standard error, without a panic if either is closed.

use std::fmt::Display;
use std::io::{self, Write};

use serde::Serialize;

use crate::basics::error::{Error, Result};
use crate::basics::escape::printable;

pub fn print(text: &str) -> Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_bytes()).map_err(Error::of_stdout)?;
    out.flush().map_err(Error::of_stdout)
}

pub fn print_json(value: &impl Serialize) -> Result<()> {
    let json = serde_json::to_string(value).map_err(Error::failure)?;
    print(&(json + "\n"))
}

/// Writes one line, in which no file name or other text of a user's can steer the terminal.
pub fn tell(remark: impl Display) {
    // There is nowhere left to report that standard error is closed.
    let _ = writeln!(io::stderr(), "{}", printable(&remark.to_string(), usize::MAX));
}

pub fn warn(warning: impl Display) {
    tell(format_args!("warning: {warning}"));
}

pub fn tell_error(error: Error) {
    if !matches!(error, Error::OutputClosed) {
        tell(format_args!("error: {error}"));
    }
}

/// Returns the last failure, and tells of the others, so that none hides another.
pub fn all_of(outcomes: impl IntoIterator<Item = Result<()>>) -> Result<()> {
    let mut last_failure = Ok(());
    for outcome in outcomes {
        if matches!(outcome, Ok(()) | Err(Error::OutputClosed)) {
            continue;
        }
        if let Err(earlier) = last_failure {
            tell_error(earlier);
        }
        last_failure = outcome;
    }
    last_failure
}
