//! Results files: one JSON line for each match, each complete in itself.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::plan::{Fixture, MAX_BRAINS, Plan};
use crate::battle::{ColonyResult, MatchResult};
use crate::error::{Error, Result};
use crate::escape::printable;
use crate::settings::MAX_COLONIES;

const FORMAT: &str = "myrmex-results";
const VERSION: u32 = 1;
const LINE_START: &[u8] = br#"{"format":"myrmex-results""#;
const MAX_LINE_BYTES: u64 = 1 << 20;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    format: String,
    version: u32,
    /// The plan's fingerprint.
    pub tournament: String,
    pub first_seed: u64,
    /// All the tournament's brains, which `seating` points into.
    pub brains: Vec<String>,
    pub seating: Vec<usize>,
    /// Opens the match in the window.
    pub command: String,
    pub result: MatchResult,
    /// For each brain, a hash of the files that its command names. Empty if none names any.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sources: Vec<Option<String>>,
}

impl Record {
    pub fn new(plan: &Plan, fixture: &Fixture, command: String, result: MatchResult) -> Self {
        Self {
            format: FORMAT.into(),
            version: VERSION,
            tournament: plan.fingerprint().to_owned(),
            first_seed: plan.first_seed(),
            brains: plan.labels(),
            seating: fixture.seating.clone(),
            command,
            result,
            sources: if plan.sources().iter().any(Option::is_some) { plan.sources().to_vec() } else { Vec::new() },
        }
    }

    pub fn to_line(&self) -> String {
        serde_json::to_string(self).expect("a record is plain data") + "\n"
    }

    pub fn fixture(&self) -> Fixture {
        Fixture { seed: self.result.seed, seating: self.seating.clone() }
    }

    fn parse(line: &[u8]) -> Result<Self> {
        #[derive(Deserialize)]
        struct Kind {
            format: String,
            version: u32,
        }
        match serde_json::from_slice::<Kind>(line) {
            Ok(kind) if kind.format == FORMAT && kind.version > VERSION => {
                return Err(Error::bad_input(format!(
                    "these results are of version {}, from a newer Myrmex",
                    kind.version
                )));
            }
            Ok(kind) if kind.format == FORMAT => {}
            _ if line.starts_with(LINE_START) => {}
            _ => return Err(Error::bad_input("this is not a line that `myrmex tournament --out` writes")),
        }
        let damaged = |why: &str| {
            Error::bad_input(format!(
                "this result is damaged ({}); delete the line to have it played again",
                printable(why, 120)
            ))
        };
        let record: Self = serde_json::from_slice(line).map_err(|cause| damaged(&cause.to_string()))?;
        let Self { brains, seating, result, .. } = &record;
        let seated_once = |(seat, brain): (usize, &usize)| *brain < brains.len() && !seating[..seat].contains(brain);
        let fits = brains.len() <= MAX_BRAINS
            && (2..=MAX_COLONIES).contains(&seating.len())
            && seating.iter().enumerate().all(seated_once)
            && result.colonies.len() == seating.len()
            && result.winner.is_none_or(|winner| winner < seating.len());
        if fits { Ok(record) } else { Err(damaged("its seats don't fit its brains")) }
    }

    fn is_of_the_same_tournament(&self, other: &Self) -> bool {
        self.tournament == other.tournament && self.brains == other.brains && self.seating.len() == other.seating.len()
    }
}

/// What a file holds.
#[derive(Default)]
pub struct Contents {
    pub records: Vec<Record>,
    /// Where a last line begins that was cut off while it was written.
    pub torn_at: Option<u64>,
    lacks_last_newline: bool,
    /// For each match, its place in `records`, and the file and line that it came from.
    origins: BTreeMap<Fixture, (usize, Rc<Path>, u64)>,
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

    fn add(&mut self, record: Record, path: &Rc<Path>, line: u64) -> Result<()> {
        if self.records.first().is_some_and(|first| !first.is_of_the_same_tournament(&record)) {
            return Err(Error::bad_input(
                "this result is from other brains, settings or another map than those before it",
            ));
        }
        let origin = (self.records.len(), path.clone(), line);
        let (place, other_path, other_line) = self.origins.entry(record.fixture()).or_insert(origin);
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

/// The records of several files, which must be of one tournament.
pub fn read_all(paths: &[PathBuf], mut warn: impl FnMut(String)) -> Result<Vec<Record>> {
    let mut all = Contents::default();
    for path in paths {
        all = all.and(File::open(path).map_err(|cause| Error::cannot_read(path, cause))?, path)?;
        if all.torn_at.is_some() {
            warn(format!("the last line of {} is cut off, and is left out", path.display()));
        }
    }
    if all.records.is_empty() {
        return Err(Error::bad_input("these files hold no results; `myrmex tournament --out FILE` writes some"));
    }
    Ok(all.records)
}

pub struct ResultsFile {
    file: File,
    path: PathBuf,
}

impl ResultsFile {
    /// Opens the file to add to it, and returns what it already holds. `accept` sees the first
    /// record, and can refuse the file before anything in it is changed.
    pub fn resume(path: &Path, accept: impl FnOnce(&Record) -> Result<()>) -> Result<(Self, Vec<Record>)> {
        let cannot_write = |cause| Error::cannot_write(path, &cause);
        let mut file = File::options().read(true).append(true).create(true).open(path).map_err(cannot_write)?;
        let mut contents = Contents::default();
        if file.metadata().map_err(cannot_write)?.is_file() {
            if let Err(std::fs::TryLockError::WouldBlock) = file.try_lock() {
                return Err(Error::bad_input(format!(
                    "another tournament is writing to {}; give each its own file",
                    path.display()
                )));
            }
            contents = Contents::read(&file, path)?;
        }
        contents.records.first().map(accept).transpose().map_err(|error| error.at(path.display()))?;
        if let Some(length) = contents.torn_at {
            File::options().write(true).open(path).and_then(|file| file.set_len(length)).map_err(cannot_write)?;
        } else if contents.lacks_last_newline {
            file.write_all(b"\n").map_err(cannot_write)?;
        }
        Ok((Self { file, path: path.into() }, contents.records))
    }

    pub fn append(&mut self, record: &Record) -> Result<()> {
        self.file.write_all(record.to_line().as_bytes()).map_err(|cause| Error::cannot_write(&self.path, &cause))
    }
}
