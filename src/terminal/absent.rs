//! A browser has no terminal.

use crate::basics::error::{Error, Result};
use crate::play::session::Session;

pub fn is_available() -> bool {
    false
}

pub fn show(_: &mut Session, _paused: bool, _warnings: &mut Vec<String>) -> Result<()> {
    Err(Error::bad_input("a browser has no terminal"))
}
