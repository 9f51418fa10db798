//! The ways in which a command can go wrong, which decide its exit status.

use std::fmt::Display;
use std::io;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The user can mend it by changing what they typed or the file they gave.
    #[error("{0}")]
    BadInput(String),
    /// Something went wrong that is not the input's fault.
    #[error("{0}")]
    Failure(String),
    /// Whoever read standard output has stopped, as `head` does.
    #[error("standard output was closed")]
    OutputClosed,
}

impl Error {
    pub fn bad_input(message: impl Display) -> Self {
        Self::BadInput(message.to_string())
    }

    pub fn failure(message: impl Display) -> Self {
        Self::Failure(message.to_string())
    }

    pub fn of_stdout(cause: io::Error) -> Self {
        match cause.kind() {
            io::ErrorKind::BrokenPipe => Self::OutputClosed,
            _ => Self::Failure(format!("cannot write to standard output: {cause}")),
        }
    }

    /// Puts the place, such as a file and line, in front of the message.
    pub fn at(self, place: impl Display) -> Self {
        match self {
            Self::BadInput(message) => Self::BadInput(format!("{place}: {message}")),
            Self::Failure(message) => Self::Failure(format!("{place}: {message}")),
            Self::OutputClosed => self,
        }
    }

    pub fn exit_status(&self) -> u8 {
        match self {
            Self::BadInput(_) => 2,
            Self::Failure(_) => 1,
            Self::OutputClosed => 0,
        }
    }
}
