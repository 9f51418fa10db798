//! Finds the modules in a folder of entries, laid out as students hand them in.

use std::io;
use std::path::{Path, PathBuf};

use super::field::Refused;
use crate::basics::error::{Error, Result};
use crate::basics::escape::printable;

/// The name that `make` gives a starter's module.
const USUAL_NAME: &str = "bot.wasm";
/// Every line of a results file lists what was skipped, so the list is bounded.
const MOST_SKIPPED: usize = 100;
const ARCHIVES: [&str; 6] = ["zip", "7z", "rar", "tar", "gz", "tgz"];
const SOURCES: [&str; 8] = ["c", "h", "cpp", "cc", "rs", "zig", "wat", "o"];
const PROGRAMS: [&str; 5] = ["py", "java", "jar", "exe", "sh"];

#[derive(Default)]
pub struct HandedIn {
    pub modules: Vec<NamedModule>,
    pub skipped: Vec<Refused>,
}

pub struct NamedModule {
    /// The file or the folder that was handed in.
    pub item: PathBuf,
    pub name: String,
    pub file: PathBuf,
}

impl HandedIn {
    pub fn read(folder: &Path) -> Result<Self> {
        let mut items = items_in(folder).map_err(|cause| Error::cannot_read(folder, cause))?;
        if let Some(place) = wrapping_folder(&items) {
            let wrapper = items.remove(place);
            items.extend(items_in(&wrapper).map_err(|cause| Error::cannot_read(&wrapper, cause))?);
        }
        let mut found = Self::default();
        for item in items {
            match module_of(&item) {
                Ok(file) => found.modules.push(NamedModule { name: name_of(&item), item, file }),
                Err(reason) => found.skipped.push(Refused { entry: printable(&file_name(&item), 100), reason }),
            }
        }
        if found.skipped.len() > MOST_SKIPPED {
            let entry = format!("{} more", found.skipped.len() - MOST_SKIPPED);
            found.skipped.truncate(MOST_SKIPPED);
            found.skipped.push(Refused { entry, reason: "too many were skipped to list them all".to_owned() });
        }
        Ok(found)
    }
}

/// What a folder holds, in order, without what systems and archivers hide there.
fn items_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut items = Vec::new();
    for item in folder.read_dir()? {
        let path = item?.path();
        let name = file_name(&path);
        if !name.starts_with('.') && !["__MACOSX", "Thumbs.db", "desktop.ini"].contains(&name.as_str()) {
            items.push(path);
        }
    }
    items.sort();
    Ok(items)
}

/// An unpacked archive of a whole class is one folder that holds all the modules, but for a few late ones. Gives its
/// place among `items`.
fn wrapping_folder(items: &[PathBuf]) -> Option<usize> {
    let counts = Vec::from_iter(items.iter().map(|item| modules_within(item, 3).len()));
    let all: usize = counts.iter().sum();
    let place = counts.iter().position(|&count| count > 1 && 2 * count > all)?;
    // A folder with a `bot.wasm` is one student's, unless there is nobody else and it could be a class.
    let could_be_a_students = items[place].join(USUAL_NAME).is_file();
    let is_whole_class = counts[place] == all && all > 2;
    if could_be_a_students && !is_whole_class { None } else { Some(place) }
}

/// The modules that lie at most `depth` folders down. At depth 0 that can only be `item` itself.
fn modules_within(item: &Path, depth: u32) -> Vec<PathBuf> {
    if !item.is_dir() {
        return if extension_of(item) == "wasm" { vec![item.to_owned()] } else { Vec::new() };
    }
    if depth == 0 {
        return Vec::new();
    }
    let inside = items_in(item).unwrap_or_default();
    inside.iter().flat_map(|inner| modules_within(inner, depth - 1)).collect()
}

/// The module that a file or a student's folder stands for, or the reason why it has none.
fn module_of(item: &Path) -> std::result::Result<PathBuf, String> {
    let mut modules = modules_within(item, 1);
    if modules.is_empty() {
        modules = modules_within(item, 2);
    }
    let count = modules.len();
    if count > 1 {
        modules.retain(|file| file_name(file).eq_ignore_ascii_case(USUAL_NAME));
    }
    match &modules[..] {
        [only] => Ok(only.clone()),
        [] if count == 0 => Err(why_not_a_module(item).to_owned()),
        _ => Err(format!("it holds {count} .wasm files; name just one of them `{USUAL_NAME}`")),
    }
}

fn why_not_a_module(item: &Path) -> &'static str {
    let extension = extension_of(item);
    if item.is_dir() {
        "no .wasm file was found in this folder; `make` builds one"
    } else if ARCHIVES.contains(&extension.as_str()) {
        "it is an archive; unpack it"
    } else if SOURCES.contains(&extension.as_str()) {
        "it is not built; hand in the .wasm file that `make` builds"
    } else if PROGRAMS.contains(&extension.as_str()) {
        "it is a program, and only .wasm files run in the sandbox"
    } else {
        "it is not a .wasm file"
    }
}

fn name_of(item: &Path) -> String {
    if item.is_dir() { file_name(item) } else { item.file_stem().unwrap_or_default().to_string_lossy().into_owned() }
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn extension_of(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}
