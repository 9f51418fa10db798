//! A site's own copies of its replays, with which it can be moved or put on a server whole.

use std::collections::BTreeSet;
use std::path::Path;

use crate::basics::error::{Error, Result};
use crate::platform::disk;
use crate::replay::FILE_LIMIT_MIB;
use crate::tournament::record::Record;
use crate::tournament::replays::{FOLDER_IN_SITE, is_name_of_replay};

/// Copies the replays that the site lacks.
pub fn add(records: &[Record], site: &Path) -> Result<()> {
    let folder = site.join(FOLDER_IN_SITE);
    disk::make_folder(&folder)?;
    for record in records {
        let Some(original) = &record.replay else { continue };
        let bytes = disk::read_bytes(Path::new(original), FILE_LIMIT_MIB)?;
        let copy = folder.join(record.replay_name());
        let is_there = disk::read_bytes(&copy, FILE_LIMIT_MIB).is_ok_and(|held| held == bytes);
        if !is_there {
            disk::save(&copy, &bytes)?;
        }
    }
    Ok(())
}

/// Removes the copies of matches that no longer count. One whose original is gone stays, as it is the last.
pub fn remove_outdated(records: &[Record], site: &Path) -> Result<()> {
    let folder = site.join(FOLDER_IN_SITE);
    let Ok(items) = folder.read_dir() else { return Ok(()) };
    let wanted = BTreeSet::from_iter(records.iter().map(Record::replay_name));
    let originals =
        BTreeSet::from_iter(records.iter().filter_map(|record| Path::new(record.replay.as_ref()?).parent()));
    for item in items.flatten() {
        let name = item.file_name().to_string_lossy().into_owned();
        let copy = item.path();
        let has_original = |folder: &&Path| same_file::is_same_file(folder.join(&name), &copy).is_ok_and(|same| !same);
        if is_name_of_replay(&name) && !wanted.contains(&name) && originals.iter().any(has_original) {
            std::fs::remove_file(&copy).map_err(|cause| Error::cannot_write(&copy, &cause))?;
        }
    }
    Ok(())
}
