//! What the disk can say of a file without reading all of it.

use std::path::{Path, PathBuf};

pub fn own_folder() -> Option<PathBuf> {
    Some(dirs::config_dir()?.join("myrmex"))
}

pub fn exists(path: &Path) -> bool {
    path.exists()
}

pub fn is_plain_file(path: &Path) -> bool {
    path.is_file()
}

/// At most the first `count` bytes of a plain file.
#[cfg(feature = "window")]
pub fn first_bytes(path: &Path, count: usize) -> crate::basics::error::Result<Vec<u8>> {
    use std::io::Read;

    use crate::basics::error::Error;

    let cannot_read = |cause| Error::cannot_read(path, cause);
    if !path.metadata().map_err(cannot_read)?.is_file() {
        return Err(Error::cannot_read(path, "it is not a file"));
    }
    let file = std::fs::File::open(path).map_err(cannot_read)?;
    let mut start = Vec::new();
    file.take(count as u64).read_to_end(&mut start).map_err(cannot_read)?;
    Ok(start)
}
