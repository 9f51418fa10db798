//! A folder of entries. Nothing in it is ever run outside the sandbox.

use std::collections::BTreeMap;
use std::path::Path;

use super::field::{MAX_BRAINS, Refused};
use super::fingerprint;
use super::handed_in::{HandedIn, NamedModule, file_name};
use crate::basics::error::{Error, Result};
use crate::basics::escape::{printable, quoted};
use crate::bots::{BotModule, BotOptions, Sandboxed};
use crate::brains::BrainSpec;

/// A folder may hold more modules than can play, as some may be broken.
const MOST_FILES: usize = 4 * MAX_BRAINS;
const LABEL_CHARS: usize = 100;

#[derive(Default)]
pub struct Entries {
    pub playing: Vec<BrainSpec>,
    /// Modules that can't play.
    pub refused: Vec<Refused>,
    /// What is no module, and holds none.
    pub skipped: Vec<Refused>,
}

impl Entries {
    pub fn read(folder: &Path, options: &BotOptions) -> Result<Self> {
        let HandedIn { modules, skipped } = HandedIn::read(folder)?;
        if !(1..=MOST_FILES).contains(&modules.len()) {
            let mut why = format!("it has {} .wasm files, and a tournament takes up to {MAX_BRAINS}", modules.len());
            if let Some(first) = skipped.first() {
                why += &format!(". {} is skipped: {}", quoted(&first.entry), first.reason);
            }
            return Err(Error::cannot_read(folder, why));
        }
        let labels = labels_of(&modules);
        let mut entries = Self { skipped, ..Self::default() };
        for (place, module) in modules.iter().enumerate() {
            let label = labels[place].clone();
            if owner_of_label(&label, &labels, &modules) != Some(place) {
                let reason = format!("another file is entered as {}; rename one of them", quoted(&label));
                entries.refused.push(Refused { entry: printable(&file_name(&module.item), 100), reason });
                continue;
            }
            match enter(&module.file, options) {
                Ok(spec) => entries.playing.push(BrainSpec { label: Some(label), ..spec }),
                Err(error) => {
                    entries.refused.push(Refused { entry: label, reason: reason_without_path(&error, &module.file) });
                }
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

/// Of the modules with the same label, the file with just that name wins, so that a late `ann.WASM` doesn't take over
/// the results of `ann.wasm`. Without such a file, the first one wins. Gives its place in the list.
fn owner_of_label(label: &str, labels: &[String], modules: &[NamedModule]) -> Option<usize> {
    let claimants = Vec::from_iter((0..labels.len()).filter(|&place| labels[place] == label));
    let plainly_named = claimants.iter().find(|&&place| modules[place].item.ends_with(format!("{label}.wasm")));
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

/// A long name is cut at its end, unless that would make it the same as another.
fn labels_of(modules: &[NamedModule]) -> Vec<String> {
    let plain = Vec::from_iter(modules.iter().map(|module| label_of(&module.name)));
    let mut labels = Vec::new();
    for (module, label) in modules.iter().zip(&plain) {
        let letters = Vec::from_iter(module.name.chars());
        let is_shared = plain.iter().filter(|other| *other == label).count() > 1;
        if letters.len() > LABEL_CHARS && is_shared {
            let head = String::from_iter(&letters[..30]);
            let tail = String::from_iter(&letters[letters.len() - 60..]);
            labels.push(label_of(&format!("{head}…{tail} #{}", &fingerprint::hash([&module.name])[..4])));
        } else {
            labels.push(label.clone());
        }
    }
    labels
}

/// Makes a label that `--brain` can read back.
fn label_of(name: &str) -> String {
    let name = printable(name, LABEL_CHARS).replace([':', '='], "_");
    let name = name.trim();
    if name.is_empty() { "_".to_owned() } else { name.chars().take(150).collect() }
}
