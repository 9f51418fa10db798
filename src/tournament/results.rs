//! Reads results files, which have one JSON line for each match, each complete in itself.

use std::collections::HashMap;
use std::fs::File;
use std::hash::{BuildHasher, Hash, Hasher, RandomState};
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use serde::de::IgnoredAny;

use super::field::Field;
use super::record::{LINE_START, Record};
use crate::basics::error::{Error, Result};
use crate::basics::escape::quoted;
use crate::battle::{ColonyResult, MatchResult};

const MAX_LINE_BYTES: u64 = 1 << 20;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// What one file holds, or several together.
#[derive(Default)]
pub struct Contents {
    pub records: Vec<Record>,
    /// Where a last line begins that was cut off while it was written.
    pub torn_at: Option<u64>,
    pub lacks_last_newline: bool,
    pub last_field: Option<Arc<Field>>,
    /// The details are most of a record, and only the site needs them.
    drops_details: bool,
    /// Where each match was first read, by its [`match_key`](Self::match_key).
    origins: HashMap<u64, Origin>,
    hasher: RandomState,
}

struct Origin {
    place_in_records: usize,
    path: Rc<Path>,
    line: u64,
}

impl Contents {
    pub fn read(source: impl Read, path: &Path) -> Result<Self> {
        let mut contents = Self::default();
        contents.add_file(source, path)?;
        Ok(contents)
    }

    fn add_file(&mut self, source: impl Read, path: &Path) -> Result<()> {
        self.torn_at = None;
        let mut source = BufReader::new(source);
        let path: Rc<Path> = path.into();
        let mut offset = 0;
        for number in 1_u64.. {
            let mut line = Vec::new();
            let read = source.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line);
            let length = read.map_err(|cause| Error::cannot_read(&path, cause))? as u64;
            if length == 0 {
                break;
            }
            self.add_line(&line, offset, &path, number)
                .map_err(|error| error.at(format!("{}: line {number}", path.display())))?;
            offset += length;
        }
        Ok(())
    }

    fn add_line(&mut self, line: &[u8], offset: u64, path: &Rc<Path>, number: u64) -> Result<()> {
        let text = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line).trim_ascii();
        if text.is_empty() {
            return Ok(());
        }
        let is_unfinished = !line.ends_with(b"\n") && (line.len() as u64) < MAX_LINE_BYTES;
        match Record::parse(text) {
            Ok(record) => {
                self.add_record(record, path, number)?;
                self.lacks_last_newline = is_unfinished;
            }
            Err(_) if is_unfinished && is_beginning_of_a_record(text) => self.torn_at = Some(offset),
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// Refuses a record whose field (its entrants and conditions) can't follow the last one's. A match that was read
    /// before is skipped if it ended the same way, and refused otherwise.
    fn add_record(&mut self, mut record: Record, path: &Rc<Path>, line: u64) -> Result<()> {
        match &self.last_field {
            // Records share their field, which saves memory.
            Some(last) if *last == record.field => record.field = last.clone(),
            Some(last) if !record.field.follows(last) => {
                return Err(Error::bad_input(
                    "this result is from other brains, settings or another map than those before it",
                ));
            }
            _ => self.last_field = Some(record.field.clone()),
        }
        if self.drops_details {
            record.details = Vec::new();
            record.sketch = None;
        }
        let key = self.match_key(&record);
        let Some(origin) = self.origins.get(&key) else {
            self.origins.insert(key, Origin { place_in_records: self.records.len(), path: path.clone(), line });
            self.records.push(record);
            return Ok(());
        };
        if have_same_ending(&self.records[origin.place_in_records].result, &record.result) {
            return Ok(());
        }
        Err(Error::bad_input(format!(
            "this result conflicts with line {} of {}: the same match, on seed {}, ended differently. \
             A bot was edited in between, or doesn't repeat itself; keep only the results of one version",
            origin.line,
            origin.path.display(),
            record.result.seed
        )))
    }

    /// A hash of the match's seed and of who sat where.
    fn match_key(&self, record: &Record) -> u64 {
        let mut hasher = self.hasher.build_hasher();
        record.result.seed.hash(&mut hasher);
        for entrant in record.seated() {
            entrant.label.hash(&mut hasher);
            entrant.player.hash(&mut hasher);
            // The first release's entrants have no `player`, and are known by their labels alone.
            if entrant.player.is_some() {
                entrant.source.hash(&mut hasher);
            }
        }
        hasher.finish()
    }
}

/// The words of a bot's error are not compared, as they may differ from one version or machine to the next.
fn have_same_ending(a: &MatchResult, b: &MatchResult) -> bool {
    let standings = |result: &MatchResult| Vec::from_iter(result.colonies.iter().map(ColonyResult::standing));
    a.checksum == b.checksum && a.winner == b.winner && standings(a) == standings(b)
}

/// A line that is cut off gets deleted, so it must be nothing more than the beginning of a record.
fn is_beginning_of_a_record(mut text: &[u8]) -> bool {
    // A power cut can leave zeros after the line.
    while let Some(shorter) = text.strip_suffix(&[0]) {
        text = shorter;
    }
    if LINE_START.starts_with(text) {
        return true;
    }
    text.starts_with(LINE_START) && serde_json::from_slice::<IgnoredAny>(text).is_err_and(|cause| cause.is_eof())
}

/// The field that a file ends with.
struct Ending<'a> {
    path: &'a Path,
    field: Arc<Field>,
}

/// The records of several files, and the largest of the fields that they end with.
pub fn read_all(
    paths: &[PathBuf],
    with_details: bool,
    mut warn: impl FnMut(String),
) -> Result<(Arc<Field>, Vec<Record>)> {
    let mut contents = Contents { drops_details: !with_details, ..Contents::default() };
    let mut endings = Vec::new();
    for path in paths {
        let file = File::open(path).map_err(|cause| Error::cannot_read(path, cause))?;
        contents.add_file(file, path)?;
        if contents.torn_at.is_some() {
            warn(format!("the last line of {} is cut off, and is left out", path.display()));
        }
        if let Some(field) = &contents.last_field {
            endings.push(Ending { path, field: field.clone() });
        }
    }
    let Some(largest) = endings.iter().max_by_key(|ending| ending.field.entrants.len()) else {
        return Err(Error::bad_input("these files hold no results; `myrmex tournament --out FILE` writes some"));
    };
    for ending in &endings {
        check_same_versions(ending, largest)?;
    }
    Ok((largest.field.clone(), contents.records))
}

fn check_same_versions(ending: &Ending, largest: &Ending) -> Result<()> {
    for entrant in &ending.field.entrants {
        if let Some(place) = largest.field.place_of(&entrant.label)
            && largest.field.entrants[place].has_changed(entrant)
        {
            return Err(Error::bad_input(format!(
                "{} conflicts with {}: they were played by different versions of {}; resume the older one first",
                ending.path.display(),
                largest.path.display(),
                quoted(&entrant.label)
            )));
        }
    }
    Ok(())
}
