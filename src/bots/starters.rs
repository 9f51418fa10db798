//! The starter bots that `new-bot` writes out.

use std::path::Path;

use super::program::PYTHON;
use crate::basics::error::{Error, Result};
use crate::platform::disk;

#[derive(Clone, Copy, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Language {
    C,
    Rust,
    Python,
    Java,
}

macro_rules! starter {
    ($folder:literal: $($name:literal),+) => {
        &[$(($name, include_str!(concat!("../../examples/bots/", $folder, "/", $name)))),+]
    };
}

impl Language {
    pub fn is_sandboxed(self) -> bool {
        matches!(self, Self::C | Self::Rust)
    }

    /// Returns what `--brain` takes to seat it.
    pub fn write_starter(self, folder: &Path) -> Result<String> {
        let sources: &[(&str, &str)] = match self {
            Self::C => starter!("c": "bot.c", "myrmex.h", "Makefile"),
            Self::Rust => starter!("rust-wasm": "bot.rs", "myrmex.rs", "Makefile"),
            Self::Python => starter!("python": "bot.py"),
            Self::Java => starter!("java": "Bot.java"),
        };
        if let Some(taken) =
            sources.iter().map(|(name, _)| folder.join(name)).find(|path| path.symlink_metadata().is_ok())
        {
            return Err(Error::bad_input(format!("{} is already there; choose another folder", taken.display())));
        }
        disk::make_folder(folder)?;
        sources.iter().try_for_each(|(name, source)| disk::save(&folder.join(name), source.as_bytes()))?;
        let runner = match self {
            Self::C | Self::Rust => return Ok(format!("wasm:{}", folder.join("bot.wasm").display())),
            Self::Python => PYTHON,
            Self::Java => "java",
        };
        // The runner would take a leading dash for an option. No shell reads this, so `shell_word` won't do.
        let path = folder.join(sources[0].0);
        let path = if path.to_string_lossy().starts_with('-') { Path::new(".").join(path) } else { path };
        let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        Ok(format!("exec:{runner} {}", shlex::try_quote(&path).map_err(Error::bad_input)?))
    }
}
