//! The results file that a running tournament adds to.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::field::Field;
use super::record::Record;
use super::results::Contents;
use crate::basics::error::{Error, Result};

pub struct ResultsFile {
    file: File,
    path: PathBuf,
    /// The field of the file's last line.
    last_field: Option<Arc<Field>>,
}

impl ResultsFile {
    /// Opens the file to add to it, and returns what it already holds. `accept` sees its latest
    /// field and its seed, and can refuse the file before anything in it is changed.
    pub fn resume(path: &Path, accept: impl FnOnce(&Field, u64) -> Result<()>) -> Result<(Self, Vec<Record>)> {
        let cannot_write = |cause| Error::cannot_write(path, &cause);
        let mut file = open_as_only_writer(path).map_err(|cause| match cause.kind() {
            io::ErrorKind::WouldBlock => {
                Error::bad_input(format!("another tournament is writing to {}; give each its own file", path.display()))
            }
            _ => cannot_write(cause),
        })?;
        // A pipe or a device holds no results, and reading it might never end.
        let is_plain_file = file.metadata().map_err(cannot_write)?.is_file();
        let contents = if is_plain_file { Contents::read(&file, path)? } else { Contents::default() };
        if let (Some(field), Some(first)) = (&contents.last_field, contents.records.first()) {
            accept(field, first.first_seed).map_err(|error| error.at(path.display()))?;
        }
        mend_the_end(&mut file, &contents).map_err(cannot_write)?;
        Ok((Self { file, path: path.into(), last_field: contents.last_field }, contents.records))
    }

    /// Repeats a result if the file ends with an older field, which `rank` would take for the present one.
    pub fn end_with_field_of(&mut self, record: &Record) -> Result<()> {
        match &self.last_field {
            Some(field) if field.conditions.is_some() && *field != record.field => self.append(record),
            _ => Ok(()),
        }
    }

    pub fn append(&mut self, record: &Record) -> Result<()> {
        self.last_field = Some(record.field.clone());
        self.file.write_all(record.to_line().as_bytes()).map_err(|cause| Error::cannot_write(&self.path, &cause))
    }
}

/// Removes a last line that was cut off, or ends one that lacks its line break.
fn mend_the_end(file: &mut File, contents: &Contents) -> io::Result<()> {
    if let Some(length) = contents.torn_at {
        file.set_len(length)?;
        file.seek(SeekFrom::End(0))?;
    } else if contents.lacks_last_newline {
        file.write_all(b"\n")?;
    }
    Ok(())
}

/// Others can still read the file. The error is `WouldBlock` if another tournament is writing to it.
#[cfg(not(windows))]
fn open_as_only_writer(path: &Path) -> io::Result<File> {
    let file = File::options().read(true).append(true).create(true).open(path)?;
    if file.metadata()?.is_file()
        && let Err(std::fs::TryLockError::WouldBlock) = file.try_lock()
    {
        return Err(io::ErrorKind::WouldBlock.into());
    }
    Ok(file)
}

/// On Windows a lock would keep readers out too, so the file is shared for reading instead.
#[cfg(windows)]
fn open_as_only_writer(path: &Path) -> io::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;

    const SHARE_READ: u32 = 1;
    const SHARING_VIOLATION: i32 = 32;
    match File::options().read(true).write(true).create(true).truncate(false).share_mode(SHARE_READ).open(path) {
        Err(cause) if cause.raw_os_error() == Some(SHARING_VIOLATION) => Err(io::ErrorKind::WouldBlock.into()),
        opened => opened,
    }
}
