//! Files in a browser, which has no disk. They answer to the same functions as those of [`disk`](crate::platform::disk).
//!
//! A file that was picked or dropped can be read by its name until the page is left. What is saved in the game's own
//! folder outlasts a reload, and whatever else is saved becomes a download.

use std::io;
use std::path::{Path, PathBuf};

use wasm_bindgen::prelude::wasm_bindgen;

use crate::basics::error::{Error, Result};

/// No file that is handed over can have a name in this folder, as a browser gives no paths.
const OWN_FOLDER: &str = "/myrmex";

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    #[wasm_bindgen(js_name = fileSize)]
    fn file_size(name: &str) -> Option<f64>;

    /// At most the first `count` bytes.
    #[wasm_bindgen(js_name = fileBytes)]
    fn file_bytes(name: &str, count: f64) -> Vec<u8>;

    /// With no bytes, the file is removed.
    #[wasm_bindgen(js_name = keepFile)]
    fn keep_file(name: &str, bytes: Option<Vec<u8>>);

    fn download(name: &str, bytes: Vec<u8>);
}

pub fn own_folder() -> Option<PathBuf> {
    Some(OWN_FOLDER.into())
}

pub fn exists(path: &Path) -> bool {
    file_size(&path.to_string_lossy()).is_some()
}

pub fn is_plain_file(path: &Path) -> bool {
    exists(path)
}

pub fn read_bytes(path: &Path, limit_mib: u64) -> Result<Vec<u8>> {
    if size_of(path)? >= (limit_mib << 20) as f64 {
        return Err(Error::too_large(path, limit_mib));
    }
    Ok(file_bytes(&path.to_string_lossy(), f64::INFINITY))
}

pub fn first_bytes(path: &Path, count: usize) -> Result<Vec<u8>> {
    size_of(path)?;
    Ok(file_bytes(&path.to_string_lossy(), count as f64))
}

fn size_of(path: &Path) -> Result<f64> {
    let why = "a page can read only the files that are opened in it or dropped on it";
    file_size(&path.to_string_lossy()).ok_or_else(|| Error::cannot_read(path, why))
}

pub fn save(path: &Path, bytes: &[u8]) -> Result<()> {
    if path.starts_with(OWN_FOLDER) {
        keep_file(&path.to_string_lossy(), Some(bytes.to_vec()));
    } else {
        download(&path.to_string_lossy(), bytes.to_vec());
    }
    Ok(())
}

/// The browser numbers a download whose name is taken.
pub fn save_spare(stem: &str, ending: &str, bytes: &[u8]) -> Result<PathBuf> {
    let path = PathBuf::from(format!("{stem}.{ending}"));
    save(&path, bytes)?;
    Ok(path)
}

/// Removes a file from the game's own folder.
pub fn forget(name: &str) {
    keep_file(name, None);
}

pub fn make_folder(_: &Path) -> Result<()> {
    Ok(())
}

/// A file that is gathered in memory, and saved when it is finished.
pub struct StagedFile {
    path: PathBuf,
    bytes: Vec<u8>,
}

impl StagedFile {
    pub fn create(path: &Path) -> Result<Self> {
        Ok(Self { path: path.into(), bytes: Vec::new() })
    }

    pub fn write(&mut self, content: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> Result<()> {
        content(&mut self.bytes).map_err(|cause| Error::cannot_write(&self.path, &cause))
    }

    pub fn finish_with(mut self, bytes: &[u8]) -> Result<()> {
        self.bytes.extend(bytes);
        self.finish()
    }

    pub fn finish(self) -> Result<()> {
        save(&self.path, &self.bytes)
    }
}
