//! The file `window.toml`, which players may edit and several windows may share.

use serde::{Deserialize, Serialize};
use toml::{Table, Value};

use super::files::RECENT_FILES;
use crate::basics::error::{Error, Result};
use crate::basics::escape::quoted;
use crate::basics::text;
use crate::platform::NamedFile;
use crate::window::controls::layers::Layers;

pub const VERSION: u32 = 1;
/// With more lines than this that aren't TOML, it is some other file.
const MOST_BAD_LINES: usize = 10;

/// What is `None` is left to the game.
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

/// An error is a file that must be left as it is.
pub fn read(file: &NamedFile) -> Result<Contents> {
    if !file.exists() {
        return Ok(Contents::default());
    }
    if !file.is_plain_file() {
        return Err(file.cannot_read("it is not a file"));
    }
    let mut contents = parse(&file.text(1)?).map_err(|error| error.at(file))?;
    let version = contents.table.get("version").and_then(Value::as_integer).unwrap_or(VERSION.into());
    if version > VERSION.into() {
        return Err(Error::bad_input("a newer Myrmex wrote it").at(file));
    }
    contents.drop_bad_keys();
    Ok(contents)
}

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
        let number = text::line_number(&text, mistake.span().map_or(0, |span| span.start)).min(lines.len());
        left_out.push(format!("line {number}, {}", quoted(&std::mem::take(&mut lines[number - 1]))));
    }
    Err(Error::bad_input("it is not TOML"))
}

impl Contents {
    fn drop_bad_keys(&mut self) {
        let alone = |key: &str, value: &Value| Table::from_iter([(key.to_owned(), value.clone())]);
        let mut keep_if = |is_good: bool, key: &str| {
            self.left_out.extend((!is_good).then(|| format!("the value of {}", quoted(key))));
            is_good
        };
        if let Some(Value::Table(layers)) = self.table.get_mut("layers") {
            layers.retain(|key, value| keep_if(alone(key, value).try_into::<Layers>().is_ok(), key));
        }
        self.table.retain(|key, value| keep_if(alone(key, value).try_into::<Stored>().is_ok(), key));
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

fn merge(stored: &mut Table, before: &Table, now: &Table) {
    for (key, value) in now.iter().filter(|&(key, value)| before.get(key) != Some(value)) {
        let merged = match (key.as_str(), stored.get(key), before.get(key), value) {
            (_, theirs, Some(Value::Table(before)), Value::Table(now)) => {
                let mut table = theirs.and_then(Value::as_table).cloned().unwrap_or_default();
                merge(&mut table, before, now);
                Value::Table(table)
            }
            ("pheromone", Some(Value::Array(theirs)), Some(Value::Array(before)), Value::Array(now)) => {
                let each = theirs.iter().zip(before).zip(now);
                Value::Array(
                    each.map(|((theirs, before), now)| if now == before { theirs } else { now }).cloned().collect(),
                )
            }
            ("recent_files", Some(Value::Array(theirs)), Some(Value::Array(before)), Value::Array(now)) => {
                let added_by_others = theirs.iter().filter(|path| !before.contains(path) && !now.contains(path));
                let (latest, older) = now.split_at(now.len().min(1));
                Value::Array(latest.iter().chain(added_by_others).chain(older).take(RECENT_FILES).cloned().collect())
            }
            _ => value.clone(),
        };
        stored.insert(key.clone(), merged);
    }
}
