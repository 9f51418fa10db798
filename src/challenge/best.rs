//! The player's best result in each challenge, with its replay.

use serde::{Deserialize, Serialize};

use super::goal::{Best, Challenge};
use crate::basics::error::{Error, Result};
use crate::basics::text;
use crate::platform::NamedFile;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    #[serde(flatten)]
    best: Best,
}

/// A folder with two files for each challenge: the result and its replay.
#[derive(Clone, Default)]
pub struct Bests {
    /// Without one, nothing is kept.
    folder: Option<NamedFile>,
}

impl Bests {
    pub fn within(folder: Option<&NamedFile>) -> Self {
        Self { folder: folder.map(|folder| folder.inside("challenges")) }
    }

    pub fn of(&self, challenge: &Challenge) -> Option<Best> {
        read(&self.file(challenge, "toml")?).ok()?
    }

    pub fn replay_of(&self, challenge: &Challenge) -> Option<NamedFile> {
        self.file(challenge, "myrmex").filter(NamedFile::is_plain_file)
    }

    /// Keeps `result` if it is the best so far.
    pub fn offer(&self, challenge: &Challenge, result: Best, replay: &[u8]) -> Result<()> {
        let Some(result_file) = self.file(challenge, "toml") else { return Ok(()) };
        let Some(replay_file) = self.file(challenge, "myrmex") else { return Ok(()) };
        if read(&result_file)? >= Some(result) {
            return Ok(());
        }
        result_file.make_its_folder()?;
        let text = toml::to_string(&Stored { version: VERSION, best: result }).map_err(Error::failure)?;
        // The result is drafted first, so that one that can't be written doesn't cost the old one its replay.
        let mut draft = result_file.stage()?;
        draft.write(|file| std::io::Write::write_all(file, text.as_bytes()).and(std::io::Write::flush(file)))?;
        replay_file.save(replay)?;
        draft.finish()
    }

    fn file(&self, challenge: &Challenge, ending: &str) -> Option<NamedFile> {
        Some(self.folder.as_ref()?.inside(&format!("{}.{ending}", challenge.key)))
    }
}

fn read(file: &NamedFile) -> Result<Option<Best>> {
    if !file.is_plain_file() {
        return Ok(None);
    }
    let stored = toml::from_str::<Stored>(&text::plain_outside_strings(&file.text(1)?)).ok();
    let understood = stored.filter(|stored| stored.version == VERSION && stored.best.stars <= 3);
    let why = "it is damaged or from a newer Myrmex, so it is left as it is and this result is not kept";
    understood.map(|stored| Some(stored.best)).ok_or_else(|| file.cannot_read(why))
}
