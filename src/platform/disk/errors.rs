//! The errors that name a file.

use std::fmt::Display;
use std::io;
use std::path::Path;

use crate::basics::error::Error;

impl Error {
    pub fn cannot_read(path: &Path, cause: impl Display) -> Self {
        Self::BadInput(format!("cannot read {}: {cause}", path.display()))
    }

    /// A path that leads nowhere is the user's to mend; a full disk is not.
    pub fn cannot_write(path: &Path, cause: &io::Error) -> Self {
        use io::ErrorKind::{InvalidFilename, IsADirectory, NotADirectory, NotFound};
        // Windows answers a folder with "access is denied".
        if cause.kind() == io::ErrorKind::PermissionDenied && path.is_dir() {
            return Self::cannot_write(path, &IsADirectory.into());
        }
        let message = format!("cannot write {}: {cause}", path.display());
        match cause.kind() {
            NotFound | IsADirectory | NotADirectory | InvalidFilename => Self::BadInput(message),
            _ => Self::Failure(message),
        }
    }

    pub(in crate::platform) fn too_large(path: &Path, limit_mib: u64) -> Self {
        Self::cannot_read(path, format!("it is larger than the limit of {limit_mib} MiB"))
    }
}
