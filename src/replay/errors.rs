//! The errors that several parts of the reader refuse a replay with.

use crate::basics::error::Error;

pub fn damaged(why: impl std::fmt::Display) -> Error {
    Error::bad_input(format!("the replay is damaged: {why}"))
}

pub fn cut_before_the_start() -> Error {
    Error::bad_input("the replay is cut off before its match begins")
}
