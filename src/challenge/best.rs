//! The player's best result in each challenge, with its replay.

use std::io::Write;

use serde::{Deserialize, Serialize};

use super::goal::{Best, Challenge};
use crate::basics::error::{Error, Result};
use crate::basics::text;
use crate::platform::NamedFile;

const VERSION: u32 = 1;
const FILE_LIMIT_MIB: u64 = 1;
const MOST_STARS: u8 = 3;

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    #[serde(flatten)]
    best: Best,
}

/// A best try as it is kept.
pub struct Kept {
    pub best: Best,
    #[cfg_attr(not(feature = "window"), allow(dead_code, reason = "only the window shows it"))]
    pub replay: Option<NamedFile>,
}

/// A folder with two files for each challenge: the result and its replay.
#[derive(Clone, Default)]
pub struct Bests {
    /// Without a folder, nothing is kept.
    folder: Option<NamedFile>,
}

impl Bests {
    pub fn within(folder: Option<&NamedFile>) -> Self {
        Self { folder: folder.map(|folder| folder.inside("challenges")) }
    }

    pub fn of(&self, challenge: &Challenge) -> Option<Kept> {
        self.kept_under(&challenge.key)
    }

    /// The best try at the challenge as it was before it changed.
    pub fn before_change(&self, challenge: &Challenge) -> Option<Kept> {
        self.kept_under(challenge.former_key.as_ref()?)
    }

    fn kept_under(&self, key: &str) -> Option<Kept> {
        let best = read(&self.file(key, "toml")?).ok().flatten()?;
        Some(Kept { best, replay: self.file(key, "myrmex").filter(NamedFile::is_plain_file) })
    }

    fn file(&self, key: &str, ending: &str) -> Option<NamedFile> {
        let folder = self.folder.as_ref()?;
        Some(folder.inside(&format!("{key}.{ending}")))
    }

    /// Keeps `result` if it is the best so far.
    #[cfg_attr(not(feature = "window"), allow(dead_code, reason = "only the window calls it"))]
    pub fn offer(&self, challenge: &Challenge, result: Best, replay: &[u8]) -> Result<()> {
        let Some(result_file) = self.file(&challenge.key, "toml") else { return Ok(()) };
        let Some(replay_file) = self.file(&challenge.key, "myrmex") else { return Ok(()) };
        let best_so_far = read(&result_file)?;
        if best_so_far.is_some_and(|best| best >= result) {
            return Ok(());
        }
        result_file.make_its_folder()?;
        let text = toml::to_string(&Stored { version: VERSION, best: result }).map_err(Error::failure)?;
        // The result is drafted first, so that one that can't be written doesn't cost the old one its replay.
        let mut draft = result_file.stage()?;
        draft.write(|file| file.write_all(text.as_bytes()))?;
        draft.write(|file| file.flush())?;
        replay_file.save(replay)?;
        draft.finish()
    }
}

/// Gives `None` if there is no such file, and an error if there is one that must not be overwritten.
fn read(file: &NamedFile) -> Result<Option<Best>> {
    if !file.is_plain_file() {
        return Ok(None);
    }
    let text = text::plain_outside_strings(&file.text(FILE_LIMIT_MIB)?);
    match toml::from_str(&text) {
        Ok(Stored { version: VERSION, best }) if best.stars <= MOST_STARS => Ok(Some(best)),
        _ => {
            let why = "it is damaged or from a newer Myrmex, so it is left as it is and this result is not kept";
            Err(file.cannot_read(why))
        }
    }
}
