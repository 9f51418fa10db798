//! A folder of entries. Nothing in it is ever run outside the sandbox.

use std::collections::BTreeMap;
use std::path::Path;

use super::field::{MAX_BRAINS, Refused};
use crate::basics::error::{Error, Result};
use crate::basics::escape::{printable, quoted};
use crate::bots::{BotModule, BotOptions, Sandboxed};
use crate::brains::BrainSpec;

/// Broken ones included.
const MOST_FILES: usize = 4 * MAX_BRAINS;

#[derive(Default)]
pub struct Entries {
    pub playing: Vec<BrainSpec>,
    pub refused: Vec<Refused>,
}

impl Entries {
    /// `skipped` is told the name of whatever is no `.wasm` file, unless it is hidden.
    pub fn read(folder: &Path, options: &BotOptions, mut skipped: impl FnMut(String)) -> Result<Self> {
        let listing = folder.read_dir().and_then(|items| items.map(|item| Ok(item?.path())).collect());
        let mut paths: Vec<std::path::PathBuf> = listing.map_err(|cause| Error::cannot_read(folder, cause))?;
        paths.sort();
        paths.retain(|path| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let is_module = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("wasm"));
            if !is_module && !name.starts_with('.') {
                skipped(printable(&name, 60));
            }
            is_module && !name.starts_with('.')
        });
        if !(1..=MOST_FILES).contains(&paths.len()) {
            let why = format!("it has {} .wasm files, and a tournament takes up to {MAX_BRAINS}", paths.len());
            return Err(Error::cannot_read(folder, why));
        }
        let has_plain_name = |path: &Path| path.ends_with(label(path) + ".wasm");
        let mut entries = Self::default();
        for (place, path) in paths.iter().enumerate() {
            let entry = label(path);
            // A plain name wins, so that a late `ann.WASM` doesn't take over the results of `ann.wasm`.
            let twins = (0..).zip(&paths).filter(|(_, other)| label(other) == entry);
            if twins.min_by_key(|&(at, other)| (!has_plain_name(other), at)).is_some_and(|(at, _)| at != place) {
                let reason = format!("another file is entered as {}; rename one of them", quoted(&entry));
                let entry = printable(&path.file_name().unwrap_or_default().to_string_lossy(), 100);
                entries.refused.push(Refused { entry, reason });
                continue;
            }
            match enter(path, options) {
                Ok(spec) => entries.playing.push(BrainSpec { label: Some(entry), ..spec }),
                Err(error) => {
                    // Without the folder, which differs from one shard's machine to the next.
                    let reason = error.to_string().replace(&format!("{}: ", path.display()), "");
                    entries
                        .refused
                        .push(Refused { entry, reason: printable(reason.trim_start_matches("cannot read "), 400) });
                }
            }
        }
        Ok(entries)
    }

    /// What an organiser should know of those that play, beside the `others`.
    pub fn remarks(&self, others: &[BrainSpec]) -> Vec<String> {
        let mut by_content = BTreeMap::<_, Vec<_>>::new();
        for spec in &self.playing {
            by_content.entry(spec.module().map(|module| &module.file)).or_default().push(quoted(&spec.label()));
        }
        let copies = by_content.into_values().filter(|labels| labels.len() > 1);
        let copies = copies.map(|labels| format!("these entries are the same file: {}", labels.join(", ")));
        let labels = self.playing.iter().map(BrainSpec::label);
        let taken = labels.filter(|label| others.iter().any(|other| other.label() == *label));
        copies
            .chain(taken.map(|label| format!("a --brain is called {} too, so the entry gets a number", quoted(&label))))
            .collect()
    }
}

fn enter(path: &Path, options: &BotOptions) -> Result<BrainSpec> {
    let module = BotModule::open(path.to_str().ok_or_else(|| Error::bad_input("its name is not UTF-8"))?)?;
    Sandboxed::new(&module, options.sandbox, &options.log)?;
    Ok(BrainSpec::of_module(module))
}

/// One that `--brain` reads back.
fn label(path: &Path) -> String {
    let stem = printable(&path.file_stem().unwrap_or_default().to_string_lossy(), 100).replace([':', '='], "_");
    Some(stem.trim()).filter(|stem| !stem.is_empty()).map_or("_".to_owned(), |stem| stem.chars().take(150).collect())
}
