//! The player's best result in each challenge, with its replay.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::goal::{Best, Challenge};
use crate::error::{Error, Result};
use crate::files::{self, StagedFile};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    #[serde(flatten)]
    best: Best,
}

/// A folder with two files for each challenge. Without one, nothing is kept.
#[derive(Clone, Default)]
pub struct Bests(Option<PathBuf>);

impl Bests {
    pub fn within(folder: Option<&Path>) -> Self {
        Self(folder.map(|folder| folder.join("challenges")))
    }

    pub fn of(&self, challenge: &Challenge) -> Option<Best> {
        read(&self.path(challenge, "toml")?).ok()?
    }

    pub fn replay_of(&self, challenge: &Challenge) -> Option<PathBuf> {
        self.path(challenge, "myrmex").filter(|path| path.is_file())
    }

    /// Keeps `result` if it is the best so far.
    pub fn offer(&self, challenge: &Challenge, result: Best, replay: &[u8]) -> Result<()> {
        let Some((folder, path)) = self.0.as_ref().zip(self.path(challenge, "toml")) else { return Ok(()) };
        if read(&path)? >= Some(result) {
            return Ok(());
        }
        files::make_folder(folder)?;
        let text = toml::to_string(&Stored { version: VERSION, best: result }).map_err(Error::failure)?;
        // Drafted first, so that a result that can't be written doesn't cost the old one its replay.
        let mut record = StagedFile::create(&path)?;
        record.write(|file| std::io::Write::write_all(file, text.as_bytes()).and(std::io::Write::flush(file)))?;
        files::save(&path.with_extension("myrmex"), replay)?;
        record.finish()
    }

    fn path(&self, challenge: &Challenge, ending: &str) -> Option<PathBuf> {
        Some(self.0.as_ref()?.join(&challenge.key).with_extension(ending))
    }
}

fn read(path: &Path) -> Result<Option<Best>> {
    if !path.is_file() {
        return Ok(None);
    }
    let stored = toml::from_str::<Stored>(&files::plain_outside_strings(&files::read_text(path, 1)?)).ok();
    let understood = stored.filter(|stored| stored.version == VERSION && stored.best.stars <= 3);
    let why = "it is damaged or from a newer Myrmex, so it is left as it is and this result is not kept";
    understood.map(|stored| Some(stored.best)).ok_or_else(|| Error::cannot_read(path, why))
}
