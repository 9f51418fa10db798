//! The file `window.toml`, which players may edit and several windows may share.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use toml::{Table, Value};

use super::files::RECENT_FILES;
use crate::basics::error::{Error, Result};
use crate::basics::escape::quoted;
use crate::basics::text;
use crate::platform::NamedFile;
use crate::window::controls::layers::Layers;

pub const VERSION: u32 = 1;
const FILE_LIMIT_MIB: u64 = 1;
/// A file with more lines than this that aren't TOML is taken for some other file.
const MOST_BAD_LINES: usize = 10;

/// The preferences as the file has them. The game chooses whatever is `None`.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Stored {
    pub version: u32,
    pub captions_seen: bool,
    pub size: Option<[u32; 2]>,
    pub text_size: Option<f32>,
    pub muted: bool,
    pub volume: Option<f32>,
    pub bloom: Option<bool>,
    pub recent_files: Vec<String>,
    pub layers: Layers,
}

#[derive(Default)]
pub struct Contents {
    /// Keys that this version doesn't know are kept.
    pub table: Table,
    /// The lines and keys that could not be understood, and are not in `table`.
    pub left_out: Vec<String>,
}

/// An error means that the file must be left as it is.
pub fn read(file: &NamedFile) -> Result<Contents> {
    if !file.exists() {
        return Ok(Contents::default());
    }
    if !file.is_plain_file() {
        return Err(file.cannot_read("it is not a file"));
    }
    let mut contents = parse(&file.text(FILE_LIMIT_MIB)?).map_err(|error| error.at(file))?;
    let version = contents.table.get("version").and_then(Value::as_integer);
    if version.is_some_and(|version| version > VERSION.into()) {
        return Err(Error::bad_input("a newer Myrmex wrote it").at(file));
    }
    contents.drop_bad_values();
    Ok(contents)
}

/// Blanks out one bad line after another, until the rest is TOML.
fn parse(text: &str) -> Result<Contents> {
    let whole = text::read_toml(text, |text| text.parse::<Table>().map_err(Error::bad_input));
    if let Ok(table) = whole {
        return Ok(Contents { table, left_out: Vec::new() });
    }
    let mut lines = Vec::from_iter(text::plain_outside_strings(text).lines().map(str::to_owned));
    let mut left_out = Vec::new();
    while left_out.len() <= MOST_BAD_LINES {
        let text = lines.join("\n");
        let mistake = match text.parse::<Table>() {
            Ok(table) => return Ok(Contents { table, left_out }),
            Err(mistake) => mistake,
        };
        let offset = mistake.span().map_or(0, |span| span.start);
        let number = text::line_number(&text, offset).min(lines.len());
        let bad_line = &mut lines[number - 1];
        left_out.push(format!("line {number}, {}", quoted(bad_line)));
        bad_line.clear();
    }
    Err(Error::bad_input("it is not TOML"))
}

impl Contents {
    fn drop_bad_values(&mut self) {
        // The layers go first, so that one bad layer doesn't cost all the others.
        if let Some(Value::Table(layers)) = self.table.get_mut("layers") {
            drop_what_does_not_fit::<Layers>(layers, &mut self.left_out);
        }
        drop_what_does_not_fit::<Stored>(&mut self.table, &mut self.left_out);
    }
}

/// Tries each key of `table` by itself as a part of `T`.
fn drop_what_does_not_fit<T: DeserializeOwned>(table: &mut Table, left_out: &mut Vec<String>) {
    for (key, value) in std::mem::take(table) {
        let alone = Table::from_iter([(key.clone(), value.clone())]);
        if alone.try_into::<T>().is_ok() {
            table.insert(key, value);
        } else {
            left_out.push(format!("the value of {}", quoted(&key)));
        }
    }
}

/// Writes what differs between `before` and `now` into the file as it is, so that two windows undo nothing of each other.
pub fn write_changes(file: &NamedFile, before: &Table, now: &Table) -> Result<()> {
    let mut table = read(file)?.table;
    table.insert("version".into(), VERSION.into());
    merge(&mut table, before, now);
    file.make_its_folder()?;
    file.save(table.to_string().as_bytes())
}

/// `stored` is what the file holds, which another window may have changed since this one read `before`.
fn merge(stored: &mut Table, before: &Table, now: &Table) {
    for (key, value) in now {
        if before.get(key) == Some(value) {
            continue;
        }
        let merged = match (key.as_str(), stored.get(key), before.get(key), value) {
            (_, theirs, Some(Value::Table(before)), Value::Table(now)) => {
                let mut table = theirs.and_then(Value::as_table).cloned().unwrap_or_default();
                merge(&mut table, before, now);
                Value::Table(table)
            }
            ("pheromone", Some(Value::Array(theirs)), Some(Value::Array(before)), Value::Array(now)) => {
                Value::Array(merge_item_by_item(theirs, before, now))
            }
            ("recent_files", Some(Value::Array(theirs)), Some(Value::Array(before)), Value::Array(now)) => {
                Value::Array(merge_recent_files(theirs, before, now))
            }
            _ => value.clone(),
        };
        stored.insert(key.clone(), merged);
    }
}

fn merge_item_by_item(theirs: &[Value], before: &[Value], now: &[Value]) -> Vec<Value> {
    let mut merged = Vec::new();
    for ((theirs, before), now) in theirs.iter().zip(before).zip(now) {
        let kept = if now == before { theirs } else { now };
        merged.push(kept.clone());
    }
    merged
}

/// This window's latest file comes first, then those that other windows have added, and then its older ones.
fn merge_recent_files(theirs: &[Value], before: &[Value], now: &[Value]) -> Vec<Value> {
    let latest = now.iter().take(1);
    let added_by_others = theirs.iter().filter(|path| !before.contains(path) && !now.contains(path));
    let older = now.iter().skip(1);
    latest.chain(added_by_others).chain(older).take(RECENT_FILES).cloned().collect()
}
