//! A file that takes its place only once it is whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::TempPath;

use super::drafts;
use crate::basics::error::{Error, Result};
use crate::platform::interrupt::OnInterrupt;

/// Written beside its destination and renamed over it by [`finish`](Self::finish). Dropped
/// unfinished, it leaves no trace. Pipes, devices and the program's own output, which can't be
/// replaced, are written directly.
pub struct StagedFile {
    path: PathBuf,
    writer: BufWriter<File>,
    /// The draft, and the file that it will replace with links followed.
    draft: Option<(TempPath, PathBuf)>,
    _on_interrupt: Option<OnInterrupt>,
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
        if existing.is_some() {
            // Renaming would get round a read-only file, so ask first.
            let file = File::options().write(true).open(path)?;
            let direct = if file.metadata()?.is_file() { own_stream(file)? } else { Some(file) };
            if let Some(file) = direct {
                return Ok(Self { path: path.into(), writer: BufWriter::new(file), draft: None, _on_interrupt: None });
            }
        }
        let destination = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        if destination.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        let folder = destination.parent().ok_or(io::ErrorKind::IsADirectory)?;
        let (file, draft) = drafts::create_in(folder)?.into_parts();
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions())?;
        }
        let litter = draft.to_path_buf();
        let _on_interrupt = Some(OnInterrupt::new(move || drop(fs::remove_file(litter))));
        Ok(Self { path: path.into(), writer: BufWriter::new(file), draft: Some((draft, destination)), _on_interrupt })
    }

    pub fn write(&mut self, content: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>) -> Result<()> {
        content(&mut self.writer).map_err(|cause| Error::cannot_write(&self.path, &cause))
    }

    pub fn finish_with(mut self, bytes: &[u8]) -> Result<()> {
        self.write(|writer| writer.write_all(bytes))?;
        self.finish()
    }

    pub fn finish(mut self) -> Result<()> {
        self.write(|writer| writer.flush())?;
        let Some((draft, destination)) = self.draft else { return Ok(()) };
        // The draft stays open, and so locked, until it has its new name.
        let synced = self.writer.get_ref().sync_all();
        synced.and_then(|()| Ok(draft.persist(destination)?)).map_err(|cause| Error::cannot_write(&self.path, &cause))
    }
}

/// Standard output or error, if a shell has sent it to `file`.
fn own_stream(file: File) -> io::Result<Option<File>> {
    let file = Handle::from_file(file)?;
    let stream = [Handle::stdout(), Handle::stderr()].into_iter().flatten().find(|stream| *stream == file);
    stream.map(|stream| stream.as_file().try_clone()).transpose()
}

/// For files that are about to be written. Drafts that a kill left in it are cleared away.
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

/// For what the user has named no file for: saves it as `STEM-001.ENDING`, or the next name that is
/// free, in the current folder or else the system's temporary one. Returns the whole path.
pub fn save_spare(stem: &str, ending: &str, bytes: &[u8]) -> Result<PathBuf> {
    let save_in = |folder: PathBuf| {
        let path = reserve_name(&folder, stem, ending).map_err(|cause| Error::cannot_write(&folder, &cause))?;
        let saved = save(&path, bytes);
        if saved.is_err() {
            let _ = fs::remove_file(&path);
        }
        saved.map(|()| path)
    };
    save_in(std::env::current_dir().unwrap_or_default()).or_else(|_| save_in(std::env::temp_dir()))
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
