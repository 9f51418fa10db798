//! The starter bots that `new-bot` writes out.

use std::fs;
use std::path::Path;

use crate::error::{Error, Result};
use crate::files;

#[derive(Clone, Copy, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Language {
    Python,
    Java,
}

impl Language {
    /// Returns the command that starts the bot.
    pub fn write_starter(self, folder: &Path) -> Result<String> {
        let python = if cfg!(windows) { "python" } else { "python3" };
        let (runner, name, source) = match self {
            Self::Python => (python, "bot.py", include_str!("../../examples/bots/python/bot.py")),
            Self::Java => ("java", "Bot.java", include_str!("../../examples/bots/java/Bot.java")),
        };
        let path = folder.join(name);
        if path.symlink_metadata().is_ok() {
            return Err(Error::bad_input(format!("{} is already there; choose another folder", path.display())));
        }
        fs::create_dir_all(folder).map_err(|cause| Error::cannot_write(folder, &cause))?;
        files::save(&path, source.as_bytes())?;
        // The runner would take a leading dash for an option. No shell reads this, so `shell_word` won't do.
        let path = if path.to_string_lossy().starts_with('-') { Path::new(".").join(path) } else { path };
        Ok(format!("{runner} {}", shlex::try_quote(&path.to_string_lossy()).map_err(Error::bad_input)?))
    }
}
