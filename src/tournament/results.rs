//! Results files: one JSON line for each match, each complete in itself.

use std::collections::HashMap;
use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use super::field::Field;
use super::record::{LINE_START, Record};
use crate::basics::error::{Error, Result};
use crate::basics::escape::quoted;
use crate::battle::{ColonyResult, MatchResult};

const MAX_LINE_BYTES: u64 = 1 << 20;

/// What a file holds.
#[derive(Default)]
pub struct Contents {
    pub records: Vec<Record>,
    /// Where a last line begins that was cut off while it was written.
    pub torn_at: Option<u64>,
    lacks_last_newline: bool,
    /// That of the last line.
    pub field: Option<Arc<Field>>,
    /// They are most of a record, and only the site needs them.
    drops_details: bool,
    /// By a hash of its seed and entrants, each match's place in `records`, and the file and line that it came from.
    origins: HashMap<u64, (usize, Rc<Path>, u64)>,
    hasher: RandomState,
}

impl Contents {
    pub fn read(source: impl Read, path: &Path) -> Result<Self> {
        Self::default().and(source, path)
    }

    /// With the records of another file.
    fn and(self, source: impl Read, path: &Path) -> Result<Self> {
        let (mut source, mut contents, mut offset) = (BufReader::new(source), Self { torn_at: None, ..self }, 0);
        let path: Rc<Path> = path.into();
        for number in 1_u64.. {
            let mut line = Vec::new();
            let length = source
                .by_ref()
                .take(MAX_LINE_BYTES)
                .read_until(b'\n', &mut line)
                .map_err(|cause| Error::cannot_read(&path, cause))? as u64;
            if length == 0 {
                break;
            }
            let is_unfinished = !line.ends_with(b"\n") && length < MAX_LINE_BYTES;
            let text = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii();
            let at_line = |error: Error| error.at(format!("{}: line {number}", path.display()));
            match Record::parse(text) {
                _ if text.is_empty() => {}
                Ok(record) => {
                    contents.add(record, &path, number).map_err(at_line)?;
                    contents.lacks_last_newline = is_unfinished;
                }
                Err(_) if is_unfinished && is_beginning_of_a_record(text) => contents.torn_at = Some(offset),
                Err(error) => return Err(at_line(error)),
            }
            offset += length;
        }
        Ok(contents)
    }

    fn add(&mut self, mut record: Record, path: &Rc<Path>, line: u64) -> Result<()> {
        if let Some(same) = self.field.as_ref().filter(|field| **field == record.field) {
            record.field = same.clone();
        } else if self.field.replace(record.field.clone()).is_some_and(|former| !record.field.follows(&former)) {
            return Err(Error::bad_input(
                "this result is from other brains, settings or another map than those before it",
            ));
        }
        if self.drops_details {
            record.details = Vec::new();
        }
        let seated = record.seating.iter().map(|&brain| &record.field.entrants[brain]);
        let known_as =
            Vec::from_iter(seated.map(|one| (&one.label, one.player.as_ref().map(|player| (player, &one.source)))));
        let (key, origin) =
            (self.hasher.hash_one((record.result.seed, known_as)), (self.records.len(), path.clone(), line));
        let (place, other_path, other_line) = self.origins.entry(key).or_insert(origin);
        match self.records.get(*place) {
            None => self.records.push(record),
            Some(other) if is_same_match(&other.result, &record.result) => {}
            Some(_) => {
                return Err(Error::bad_input(format!(
                    "this result conflicts with line {other_line} of {}: the same match, on seed {}, ended differently. \
                     A bot was edited in between, or doesn't repeat itself; keep only the results of one version",
                    other_path.display(),
                    record.result.seed
                )));
            }
        }
        Ok(())
    }
}

/// The words of a bot's error may differ from one version or machine to the next.
fn is_same_match(a: &MatchResult, b: &MatchResult) -> bool {
    let ranked = |result: &MatchResult| Vec::from_iter(result.colonies.iter().map(ColonyResult::standing));
    (&a.checksum, a.winner, ranked(a)) == (&b.checksum, b.winner, ranked(b))
}

/// Such a line gets deleted, so it must be nothing more. A power cut can leave zeros after it.
fn is_beginning_of_a_record(text: &[u8]) -> bool {
    let text = &text[..text.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)];
    let breaks_off = || serde_json::from_slice::<serde::de::IgnoredAny>(text).is_err_and(|cause| cause.is_eof());
    LINE_START.starts_with(text) || text.starts_with(LINE_START) && breaks_off()
}

/// The records of several files, and the largest of the fields that they end with.
pub fn read_all(
    paths: &[PathBuf],
    with_details: bool,
    mut warn: impl FnMut(String),
) -> Result<(Arc<Field>, Vec<Record>)> {
    let (mut all, mut endings) = (Contents { drops_details: !with_details, ..Contents::default() }, Vec::new());
    for path in paths {
        all = all.and(File::open(path).map_err(|cause| Error::cannot_read(path, cause))?, path)?;
        if all.torn_at.is_some() {
            warn(format!("the last line of {} is cut off, and is left out", path.display()));
        }
        endings.extend(all.field.clone().map(|field| (path, field)));
    }
    let Some((path, field)) = endings.iter().max_by_key(|(_, field)| field.entrants.len()) else {
        return Err(Error::bad_input("these files hold no results; `myrmex tournament --out FILE` writes some"));
    };
    for (other_path, other) in &endings {
        let differs = |one: &&super::field::Entrant| {
            field.place_of(&one.label).is_some_and(|at| field.entrants[at].has_changed(one))
        };
        if let Some(changed) = other.entrants.iter().find(differs) {
            return Err(Error::bad_input(format!(
                "{} conflicts with {}: they were played by different versions of {}; resume the older one first",
                other_path.display(),
                path.display(),
                quoted(&changed.label)
            )));
        }
    }
    Ok((field.clone(), all.records))
}

pub struct ResultsFile {
    file: File,
    path: PathBuf,
    /// That of its last line.
    field: Option<Arc<Field>>,
}

impl ResultsFile {
    /// Opens the file to add to it, and returns what it already holds. `accept` sees its latest
    /// field and its seed, and can refuse the file before anything in it is changed.
    pub fn resume(path: &Path, accept: impl FnOnce(&Field, u64) -> Result<()>) -> Result<(Self, Vec<Record>)> {
        let cannot_write = |cause| Error::cannot_write(path, &cause);
        let mut file = open_alone(path).map_err(|cause| match cause.kind() {
            io::ErrorKind::WouldBlock => {
                Error::bad_input(format!("another tournament is writing to {}; give each its own file", path.display()))
            }
            _ => cannot_write(cause),
        })?;
        let is_file = file.metadata().map_err(cannot_write)?.is_file();
        let contents = if is_file { Contents::read(&file, path)? } else { Contents::default() };
        let latest = contents.field.as_ref().zip(contents.records.first());
        latest
            .map(|(field, first)| accept(field, first.first_seed))
            .transpose()
            .map_err(|error| error.at(path.display()))?;
        if let Some(length) = contents.torn_at {
            file.set_len(length).and_then(|()| file.seek(SeekFrom::End(0))).map_err(cannot_write)?;
        } else if contents.lacks_last_newline {
            file.write_all(b"\n").map_err(cannot_write)?;
        }
        Ok((Self { file, path: path.into(), field: contents.field }, contents.records))
    }

    /// Repeats a result if the file would otherwise end with an older field, which `rank` would take for the present one.
    pub fn end_with_field_of(&mut self, record: &Record) -> Result<()> {
        let is_older = |field: &Arc<Field>| field.conditions.is_some() && *field != record.field;
        if self.field.as_ref().is_some_and(is_older) { self.append(record) } else { Ok(()) }
    }

    pub fn append(&mut self, record: &Record) -> Result<()> {
        self.field = Some(record.field.clone());
        self.file.write_all(record.to_line().as_bytes()).map_err(|cause| Error::cannot_write(&self.path, &cause))
    }
}

/// Others can read it meanwhile. `WouldBlock` if one is writing it.
#[cfg(not(windows))]
fn open_alone(path: &Path) -> io::Result<File> {
    let file = File::options().read(true).append(true).create(true).open(path)?;
    if file.metadata()?.is_file() && matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock)) {
        return Err(io::ErrorKind::WouldBlock.into());
    }
    Ok(file)
}

/// There, a lock would keep readers out too.
#[cfg(windows)]
fn open_alone(path: &Path) -> io::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;
    const SHARE_READ: u32 = 1;
    const SHARING_VIOLATION: i32 = 32;
    let file = File::options().read(true).write(true).create(true).truncate(false).share_mode(SHARE_READ).open(path);
    file.map_err(
        |cause| if cause.raw_os_error() == Some(SHARING_VIOLATION) { io::ErrorKind::WouldBlock.into() } else { cause },
    )
}
