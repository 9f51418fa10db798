//! A folder of entries. Nothing in it is ever run outside the sandbox.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use super::field::{MAX_BRAINS, Refused};
use crate::basics::error::{Error, Result};
use crate::basics::escape::{printable, quoted};
use crate::bots::{BotModule, BotOptions, Sandboxed};
use crate::brains::BrainSpec;

/// A folder may hold more modules than can play, as some may be broken.
const MOST_FILES: usize = 4 * MAX_BRAINS;

#[derive(Default)]
pub struct Entries {
    pub playing: Vec<BrainSpec>,
    pub refused: Vec<Refused>,
}

impl Entries {
    /// `skipped` is told the name of whatever is no `.wasm` file, unless it is hidden.
    pub fn read(folder: &Path, options: &BotOptions, skipped: impl FnMut(String)) -> Result<Self> {
        let paths = modules_in(folder, skipped)?;
        let mut entries = Self::default();
        for path in &paths {
            let label = label_of(path);
            if owner_of_label(&label, &paths) != Some(path) {
                let reason = format!("another file is entered as {}; rename one of them", quoted(&label));
                entries.refused.push(Refused { entry: printable(&file_name(path), 100), reason });
                continue;
            }
            match enter(path, options) {
                Ok(spec) => entries.playing.push(BrainSpec { label: Some(label), ..spec }),
                Err(error) => entries.refused.push(Refused { entry: label, reason: reason_without_path(&error, path) }),
            }
        }
        Ok(entries)
    }

    /// What an organiser should know about the entries that play. `others` are the brains given with `--brain`.
    pub fn remarks(&self, others: &[BrainSpec]) -> Vec<String> {
        let mut labels_by_content = BTreeMap::<_, Vec<String>>::new();
        for spec in &self.playing {
            let content = spec.module().map(|module| &module.file);
            labels_by_content.entry(content).or_default().push(quoted(&spec.label()));
        }
        let mut remarks = Vec::new();
        for labels in labels_by_content.into_values() {
            if labels.len() > 1 {
                remarks.push(format!("these entries are the same file: {}", labels.join(", ")));
            }
        }
        for label in self.playing.iter().map(BrainSpec::label) {
            if others.iter().any(|other| other.label() == label) {
                remarks.push(format!("a --brain is called {} too, so the entry gets a number", quoted(&label)));
            }
        }
        remarks
    }
}

fn modules_in(folder: &Path, mut skipped: impl FnMut(String)) -> Result<Vec<PathBuf>> {
    let mut modules = Vec::new();
    for path in sorted_paths_in(folder).map_err(|cause| Error::cannot_read(folder, cause))? {
        let name = file_name(&path);
        if name.starts_with('.') {
            continue;
        }
        if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("wasm")) {
            modules.push(path);
        } else {
            skipped(printable(&name, 60));
        }
    }
    if !(1..=MOST_FILES).contains(&modules.len()) {
        let why = format!("it has {} .wasm files, and a tournament takes up to {MAX_BRAINS}", modules.len());
        return Err(Error::cannot_read(folder, why));
    }
    Ok(modules)
}

fn sorted_paths_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for item in folder.read_dir()? {
        paths.push(item?.path());
    }
    paths.sort();
    Ok(paths)
}

/// Of the files that make the same label, the one with just that name wins, so that a late `ann.WASM` doesn't take over
/// the results of `ann.wasm`. Without such a file, the first one wins.
fn owner_of_label<'a>(label: &str, paths: &'a [PathBuf]) -> Option<&'a PathBuf> {
    let claimants = Vec::from_iter(paths.iter().filter(|path| label_of(path) == label));
    let plainly_named = claimants.iter().find(|path| path.ends_with(format!("{label}.wasm")));
    plainly_named.or(claimants.first()).copied()
}

fn enter(path: &Path, options: &BotOptions) -> Result<BrainSpec> {
    let path = path.to_str().ok_or_else(|| Error::bad_input("its name is not UTF-8"))?;
    let module = BotModule::open(path)?;
    // A trial start refuses a module whose ants could never play.
    Sandboxed::new(&module, options.sandbox, &options.log)?;
    Ok(BrainSpec::of_module(module))
}

/// The path is left out, as the folder differs from one shard's machine to the next.
fn reason_without_path(error: &Error, path: &Path) -> String {
    let reason = error.to_string().replace(&format!("{}: ", path.display()), "");
    printable(reason.trim_start_matches("cannot read "), 400)
}

/// Makes a label that `--brain` can read back.
fn label_of(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let stem = printable(&stem, 100).replace([':', '='], "_");
    let stem = stem.trim();
    if stem.is_empty() { "_".to_owned() } else { stem.chars().take(150).collect() }
}

fn file_name(path: &Path) -> Cow<'_, str> {
    path.file_name().unwrap_or_default().to_string_lossy()
}
