//! The starter bots that `new-bot` writes out.

use std::path::{Path, PathBuf};

use super::programs::PYTHON;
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

struct SourceFile {
    name: &'static str,
    text: &'static str,
}

/// Builds these files from a folder of `examples/bots` into the program.
macro_rules! source_files {
    ($folder:literal: $($name:literal),+) => {
        &[$(SourceFile { name: $name, text: include_str!(concat!("../../examples/bots/", $folder, "/", $name)) }),+]
    };
}

impl Language {
    pub fn is_sandboxed(self) -> bool {
        matches!(self, Self::C | Self::Rust)
    }

    /// Returns what `--brain` takes to seat the new bot.
    pub fn write_starter(self, folder: &Path) -> Result<String> {
        for file in self.source_files() {
            let path = folder.join(file.name);
            if path.symlink_metadata().is_ok() {
                return Err(Error::bad_input(format!("{} is already there; choose another folder", path.display())));
            }
        }
        disk::make_folder(folder)?;
        for file in self.source_files() {
            disk::save(&folder.join(file.name), file.text.as_bytes())?;
        }
        match self {
            Self::C | Self::Rust => Ok(format!("wasm:{}", folder.join("bot.wasm").display())),
            Self::Python => brain_that_runs(PYTHON, folder.join("bot.py")),
            Self::Java => brain_that_runs("java", folder.join("Bot.java")),
        }
    }

    fn source_files(self) -> &'static [SourceFile] {
        match self {
            Self::C => source_files!("c": "bot.c", "myrmex.h", "Makefile"),
            Self::Rust => source_files!("rust-wasm": "bot.rs", "myrmex.rs", "Makefile"),
            Self::Python => source_files!("python": "bot.py"),
            Self::Java => source_files!("java": "Bot.java"),
        }
    }
}

fn brain_that_runs(runner: &str, mut script: PathBuf) -> Result<String> {
    // The runner would take a leading dash for an option.
    if script.to_string_lossy().starts_with('-') {
        script = Path::new(".").join(script);
    }
    let script = script.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    // `shlex` splits this command, and not the user's shell, so `shell_word` would quote it wrongly.
    let script = shlex::try_quote(&script).map_err(Error::bad_input)?;
    Ok(format!("exec:{runner} {script}"))
}
