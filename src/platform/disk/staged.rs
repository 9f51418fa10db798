//! A file that takes its place only once it is whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::TempPath;

use super::drafts;
use crate::basics::error::{Error, Result};
use crate::platform::interrupt::OnInterrupt;

/// A file that is written beside its destination, and renamed over it by [`finish`](Self::finish). If it is dropped
/// unfinished, it leaves no trace. Pipes, devices and the program's own output can't be replaced, and so are written
/// directly.
pub struct StagedFile {
    path: PathBuf,
    writer: BufWriter<File>,
    /// What is written directly has no draft.
    draft: Option<Draft>,
}

struct Draft {
    /// Dropping this path removes the draft.
    path: TempPath,
    /// The file that the draft will replace, with links followed.
    destination: PathBuf,
    _removal_on_interrupt: OnInterrupt,
}

impl Draft {
    fn new(path: TempPath, destination: PathBuf) -> Self {
        let litter = path.to_path_buf();
        let removal = OnInterrupt::new(move || {
            // Litter that can't be removed does no harm.
            let _ = fs::remove_file(litter);
        });
        Self { path, destination, _removal_on_interrupt: removal }
    }

    /// `file` is the draft itself. It must stay open, and so locked, until it has its new name.
    fn put_in_place(self, file: &File) -> io::Result<()> {
        file.sync_all()?;
        self.path.persist(self.destination)?;
        Ok(())
    }
}

impl StagedFile {
    pub fn create(path: &Path) -> Result<Self> {
        Self::open(path).map_err(|cause| Error::cannot_write(path, &cause))
    }

    /// The file whose place it will take.
    pub fn name(&self) -> String {
        self.path.display().to_string()
    }

    fn open(path: &Path) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        if existing.is_some()
            && let Some(file) = open_if_irreplaceable(path)?
        {
            return Ok(Self { path: path.into(), writer: BufWriter::new(file), draft: None });
        }
        let destination = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        if destination.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        let folder = destination.parent().ok_or(io::ErrorKind::IsADirectory)?;
        let (file, path_of_draft) = drafts::create_in(folder)?.into_parts();
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions())?;
        }
        let draft = Draft::new(path_of_draft, destination);
        Ok(Self { path: path.into(), writer: BufWriter::new(file), draft: Some(draft) })
    }

    pub fn write(&mut self, content: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>) -> Result<()> {
        content(&mut self.writer).map_err(|cause| Error::cannot_write(&self.path, &cause))
    }

    pub fn finish_with(mut self, bytes: &[u8]) -> Result<()> {
        self.write(|writer| writer.write_all(bytes))?;
        self.finish()
    }

    pub fn finish(mut self) -> Result<()> {
        self.publish()
    }

    /// Puts what has been written so far in the file's place. What is written later is added to the file itself.
    pub fn publish(&mut self) -> Result<()> {
        self.write(|writer| writer.flush())?;
        let Some(draft) = self.draft.take() else { return Ok(()) };
        draft.put_in_place(self.writer.get_ref()).map_err(|cause| Error::cannot_write(&self.path, &cause))
    }
}

/// Opens `path` if it is a pipe, a device, or a file to which a shell has sent our standard output or error.
fn open_if_irreplaceable(path: &Path) -> io::Result<Option<File>> {
    // Opening also refuses a read-only file, which renaming would get round.
    let file = File::options().write(true).open(path)?;
    if !file.metadata()?.is_file() {
        return Ok(Some(file));
    }
    let file = Handle::from_file(file)?;
    let mut own_streams = [Handle::stdout(), Handle::stderr()].into_iter().flatten();
    match own_streams.find(|stream| *stream == file) {
        Some(stream) => Ok(Some(stream.as_file().try_clone()?)),
        None => Ok(None),
    }
}

/// Makes a folder for files that are about to be written, and clears away the drafts that a kill left in it.
pub fn make_folder(path: &Path) -> Result<()> {
    drafts::clear_abandoned(path);
    fs::create_dir_all(path).map_err(|cause| match cause.kind() {
        io::ErrorKind::AlreadyExists => Error::cannot_write(path, &io::ErrorKind::NotADirectory.into()),
        _ => Error::cannot_write(path, &cause),
    })
}

pub fn save(path: &Path, bytes: &[u8]) -> Result<()> {
    StagedFile::create(path)?.finish_with(bytes)
}

/// Saves what the user has named no file for as `STEM-001.ENDING`, or the next name that is free, in the current
/// folder or else the system's temporary one. Returns the whole path.
pub fn save_spare(stem: &str, ending: &str, bytes: &[u8]) -> Result<PathBuf> {
    let current_folder = std::env::current_dir().unwrap_or_default();
    save_numbered(&current_folder, stem, ending, bytes)
        .or_else(|_| save_numbered(&std::env::temp_dir(), stem, ending, bytes))
}

fn save_numbered(folder: &Path, stem: &str, ending: &str, bytes: &[u8]) -> Result<PathBuf> {
    let path = reserve_name(folder, stem, ending).map_err(|cause| Error::cannot_write(folder, &cause))?;
    if let Err(error) = save(&path, bytes) {
        // The empty file that reserved the name is of no use now.
        let _ = fs::remove_file(&path);
        return Err(error);
    }
    Ok(path)
}

/// Makes an empty file under the first name that is free, so that no other window can pick the same one.
fn reserve_name(folder: &Path, stem: &str, ending: &str) -> io::Result<PathBuf> {
    let mut number = 1_u64;
    loop {
        let path = folder.join(format!("{stem}-{number:03}.{ending}"));
        match File::create_new(&path) {
            Ok(_) => return Ok(path),
            Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => number += 1,
            Err(cause) => return Err(cause),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unfinished_write_leaves_the_older_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("kept.txt");
        save(&path, b"good").unwrap();
        let mut file = StagedFile::create(&path).unwrap();
        file.write(|writer| writer.write_all(&[b'x'; 100_000])).unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"good");
        drop(file);
        assert_eq!(fs::read(&path).unwrap(), b"good");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_folder_is_refused_before_anything_is_written() {
        let folder = tempfile::tempdir().unwrap();
        for path in [folder.path().to_owned(), folder.path().join("new/"), folder.path().join("no/file")] {
            assert_eq!(StagedFile::create(&path).err().unwrap().exit_status(), 2, "{path:?}");
        }
    }
}
