//! The hidden files that are written before they take a good one's place, and clearing away those that a kill left.
//!
//! A draft is locked for as long as its process lives, so one that can be locked has been abandoned.

use std::collections::BTreeSet;
use std::fs::{self, DirEntry, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use tempfile::NamedTempFile;

use crate::basics::sync::lock;

const PREFIX: &str = ".myrmex-";
const RANDOM_LETTERS: usize = 6;
const SUFFIX: &str = ".part";

pub fn create_in(folder: &Path) -> io::Result<NamedTempFile> {
    clear_abandoned(folder);
    tempfile::Builder::new().prefix(PREFIX).rand_bytes(RANDOM_LETTERS).suffix(SUFFIX).make_in(folder, create_locked)
}

fn create_locked(path: &Path) -> io::Result<File> {
    let file = File::create_new(path)?;
    // Where the file system has no locks, no draft is ever taken for abandoned.
    let _ = file.lock();
    if !path.exists() {
        // Another process cleared the draft away before it was locked. This error makes the builder try again.
        return Err(io::ErrorKind::AlreadyExists.into());
    }
    Ok(file)
}

/// Looks through each folder only once, as a tournament may write thousands of replays into it.
pub fn clear_abandoned(folder: &Path) {
    static CLEARED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    let is_first_time = lock(&CLEARED).insert(folder.to_owned());
    if !is_first_time {
        return;
    }
    let Ok(items) = folder.read_dir() else { return };
    for item in items.flatten() {
        if is_draft(&item)
            && let Ok(file) = File::open(item.path())
            && file.try_lock().is_ok()
        {
            // Litter that can't be removed does no harm.
            let _ = fs::remove_file(item.path());
        }
    }
}

fn is_draft(item: &DirEntry) -> bool {
    item.file_name().to_str().is_some_and(is_name_of_a_draft) && item.file_type().is_ok_and(|kind| kind.is_file())
}

fn is_name_of_a_draft(name: &str) -> bool {
    let Some(random) = name.strip_prefix(PREFIX).and_then(|rest| rest.strip_suffix(SUFFIX)) else { return false };
    random.len() == RANDOM_LETTERS && random.bytes().all(|letter| letter.is_ascii_alphanumeric())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_abandoned_draft_is_cleared_away() {
        let folder = tempfile::tempdir().unwrap();
        let [abandoned, in_use, users_own] = [".myrmex-abc123.part", ".myrmex-xyz789.part", ".myrmex-my notes.part"]
            .map(|name| folder.path().join(name));
        fs::write(&abandoned, "").unwrap();
        fs::write(&users_own, "").unwrap();
        let held = File::create(&in_use).unwrap();
        held.lock().unwrap();
        let draft = create_in(folder.path()).unwrap();
        assert_eq!([&abandoned, &in_use, &users_own].map(|path| path.exists()), [false, true, true]);
        assert!(File::open(draft.path()).unwrap().try_lock().is_err());
    }
}
