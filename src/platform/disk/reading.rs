//! Reads whole files, up to a limit.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;

use crate::basics::error::{Error, Result};
use crate::basics::text::text_of;

/// Reads a whole file, which must be shorter than `limit_mib`.
pub fn read_bytes(path: &Path, limit_mib: u64) -> Result<Vec<u8>> {
    let cannot_read = |cause| Error::cannot_read(path, cause);
    if path.is_dir() {
        return Err(cannot_read(ErrorKind::IsADirectory.into()));
    }
    let mut file = File::open(path).map_err(cannot_read)?;
    let mut bytes = Vec::new();
    let most_bytes = (limit_mib << 20) - 1;
    file.by_ref().take(most_bytes).read_to_end(&mut bytes).map_err(cannot_read)?;
    let has_more = file.read(&mut [0]).map_err(cannot_read)? > 0;
    if has_more {
        return Err(Error::too_large(path, limit_mib));
    }
    Ok(bytes)
}

/// Reads a whole text file, in whatever encoding it was saved.
pub fn read_text(path: &Path, limit_mib: u64) -> Result<String> {
    let bytes = read_bytes(path, limit_mib)?;
    text_of(&bytes).map_err(|error| error.at(path.display()))
}
