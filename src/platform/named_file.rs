//! A file as the game sees it: a name, and bytes that can be read or saved.

use std::fmt::{self, Display};
use std::fs::File;
use std::path::{Path, PathBuf};

#[cfg(not(target_family = "wasm"))]
use super::disk as store;
#[cfg(target_family = "wasm")]
use super::page::files as store;
use crate::basics::error::{Error, Result};
use crate::basics::text::text_of;

/// A file that is being written, and takes its place only when it is finished.
pub type Draft = store::StagedFile;

/// On a desktop its name is a path, and the file need not exist yet. Shown with `{}`, it is that whole name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamedFile {
    path: PathBuf,
}

impl NamedFile {
    pub fn at(name: impl Into<PathBuf>) -> Self {
        Self { path: name.into() }
    }

    /// The game's own folder among the user's settings, if the system has such a place.
    pub fn own_folder() -> Option<Self> {
        store::own_folder().map(Self::at)
    }

    /// The file called `name` in this folder.
    pub fn inside(&self, name: &str) -> Self {
        Self::at(self.path.join(name))
    }

    /// The file called `name` in the same folder as this file.
    pub fn beside(&self, name: &str) -> Self {
        Self::at(self.path.parent().unwrap_or(&self.path).join(name))
    }

    pub fn exists(&self) -> bool {
        store::exists(&self.path)
    }

    /// False for a folder, and for a pipe or a device, which could keep a reader waiting.
    pub fn is_plain_file(&self) -> bool {
        store::is_plain_file(&self.path)
    }

    /// The whole content, which must be shorter than `limit_mib`.
    pub fn bytes(&self, limit_mib: u64) -> Result<Vec<u8>> {
        store::read_bytes(&self.path, limit_mib)
    }

    /// The whole content as text, in whatever encoding it was saved.
    pub fn text(&self, limit_mib: u64) -> Result<String> {
        text_of(&self.bytes(limit_mib)?).map_err(|error| error.at(self))
    }

    pub fn cannot_read(&self, cause: impl Display) -> Error {
        Error::cannot_read(&self.path, cause)
    }

    /// Opens the file so that what is written goes after what it holds.
    pub fn append(&self) -> Result<File> {
        let opened = File::options().create(true).append(true).open(&self.path);
        opened.map_err(|cause| Error::cannot_write(&self.path, &cause))
    }
}

#[cfg_attr(not(feature = "window"), allow(dead_code, reason = "only the window calls these"))]
impl NamedFile {
    /// Replaces the file whole, or leaves it as it was.
    pub fn save(&self, bytes: &[u8]) -> Result<()> {
        store::save(&self.path, bytes)
    }

    /// Makes sure now that the file can be saved later.
    pub fn stage(&self) -> Result<Draft> {
        Draft::create(&self.path)
    }

    /// Makes the folder that this file belongs in.
    pub fn make_its_folder(&self) -> Result<()> {
        store::make_folder(self.path.parent().unwrap_or(Path::new("")))
    }
}

#[cfg(feature = "window")]
impl NamedFile {
    /// The file that an environment variable names.
    pub fn from_variable(variable: &str) -> Option<Self> {
        std::env::var_os(variable).map(Self::at)
    }

    /// Saves `bytes` under a numbered name that is free, for what the user has named no file for.
    pub fn save_spare(stem: &str, ending: &str, bytes: &[u8]) -> Result<Self> {
        store::save_spare(stem, ending, bytes).map(Self::at)
    }

    /// Without its folder.
    pub fn short_name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// A name that finds the file again in a later run, from any folder.
    pub fn lasting_name(&self) -> Option<String> {
        if super::IS_BROWSER {
            return None;
        }
        std::path::absolute(&self.path).ok()?.into_os_string().into_string().ok()
    }

    /// `ending` has no dot, and its case doesn't count.
    pub fn has_ending(&self, ending: &str) -> bool {
        self.path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
    }

    pub fn is_read_only(&self) -> bool {
        self.path.metadata().is_ok_and(|file| file.permissions().readonly())
    }

    /// At most the first `count` bytes of a plain file, to tell what kind it is.
    pub fn first_bytes(&self, count: usize) -> Result<Vec<u8>> {
        store::first_bytes(&self.path, count)
    }

    /// Like [`save`](Self::save), but doesn't wait for the disk, so it can be called on every frame.
    pub fn save_in_a_hurry(&self, bytes: &[u8]) -> std::io::Result<()> {
        let draft = self.path.with_extension("part");
        std::fs::write(&draft, bytes)?;
        std::fs::rename(draft, &self.path)
    }
}

impl Display for NamedFile {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.path.display().fmt(out)
    }
}
