//! The replays of a tournament's matches. Each has a name that its match decides, so it is found again when its folder
//! has been renamed.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::fingerprint;
use super::record::Record;
use crate::basics::escape::{file_word, shell_word};
use crate::platform::program_name;

/// A site keeps its replays in a folder of this name.
pub const FOLDER_IN_SITE: &str = "replays";
/// No more of a folder is looked at than this, as it may be anything.
const MOST_ITEMS: usize = 1_000_000;
const MOST_NEARBY_FOLDERS: usize = 100;

impl Record {
    /// The name ends in a hash, which keeps apart labels that make the same word, versions of a bot, and settings.
    pub(super) fn replay_name(&self) -> String {
        let mut name = self.result.seed.to_string();
        let mut hashed = Vec::new();
        for entrant in self.seated() {
            name += &format!("-{}", file_word(&entrant.label));
            hashed.push(&entrant.label);
            hashed.extend(&entrant.player);
            hashed.extend(&entrant.source);
        }
        hashed.extend(&self.field.conditions);
        format!("{name}-{}.myrmex", &fingerprint::hash(hashed)[..8])
    }

    /// From now on the record's command opens this replay, which outlasts an edit of the bots.
    pub(super) fn set_replay(&mut self, file: PathBuf) {
        self.command = format!("{} replay {}", program_name(), shell_word(&file.to_string_lossy()));
        self.replay = Some(file.to_string_lossy().into_owned());
    }
}

/// Whether [`Record::replay_name`] could have made this name.
pub fn is_name_of_replay(name: &str) -> bool {
    let Some(stem) = name.strip_suffix(".myrmex") else { return false };
    let (Some((seed, _)), Some((_, hash))) = (stem.split_once('-'), stem.rsplit_once('-')) else { return false };
    seed.parse::<u64>().is_ok() && hash.len() == 8 && hash.bytes().all(|digit| digit.is_ascii_hexdigit())
}

/// The replays in some folders, by name.
#[derive(Default)]
pub struct Replays {
    files: HashMap<String, PathBuf>,
}

impl Replays {
    /// Of two files with the same name, the one from the folder that was added first counts.
    pub fn add_folder(&mut self, folder: &Path) {
        let Ok(items) = folder.read_dir() else { return };
        for item in items.flatten().take(MOST_ITEMS) {
            if let Some(name) = item.file_name().to_str()
                && is_name_of_replay(name)
            {
                // The dot keeps a folder whose name starts with a dash from being read as an option.
                self.files.entry(name.to_owned()).or_insert_with(|| Path::new(".").join(folder).join(name));
            }
        }
    }

    /// Adds the folders that lie beside a results file, and then the replays of any site among them.
    pub fn add_folders_beside(&mut self, results: &Path) {
        let parent = results.parent().unwrap_or(Path::new(""));
        let Ok(items) = Path::new(".").join(parent).read_dir() else { return };
        let paths = items.flatten().take(MOST_ITEMS).map(|item| parent.join(item.file_name()));
        let mut folders = Vec::from_iter(paths.filter(|path| path.is_dir()).take(MOST_NEARBY_FOLDERS));
        folders.sort();
        for folder in &folders {
            self.add_folder(folder);
        }
        for folder in &folders {
            self.add_folder(&folder.join(FOLDER_IN_SITE));
        }
    }

    /// Points a stored record at where its replay lies now, and says whether it has one.
    pub fn locate(&self, record: &mut Record) -> bool {
        let name = record.replay_name();
        let stored = record.replay.take().map(PathBuf::from);
        // A results file may come from anybody, and must not get any other file copied into a site.
        let still_there = stored.filter(|file| file.ends_with(&name) && file.is_file());
        let Some(file) = still_there.or_else(|| self.files.get(&name).cloned()) else { return false };
        record.set_replay(file);
        true
    }
}
