//! How far a tournament has come, which is all that is needed to report it, whether it ends or is cut short.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use indicatif::ProgressBar;

use super::args::ReportArgs;
use super::rank;
use crate::basics::error::Result;
use crate::basics::escape::{shell_option, shell_word};
use crate::platform::{disk, output, program_name};
use crate::tournament::{Field, Fixture, Record, ResultsFile, Standings};

pub struct Progress {
    pub field: Arc<Field>,
    /// Every result so far, from this run or an earlier one.
    pub known: BTreeMap<Fixture, Record>,
    /// The matches that this run is to store and report.
    pub own: BTreeSet<Fixture>,
    /// The `--out` file. It is given up once a line could not be added.
    pub file: Option<ResultsFile>,
    /// The first map's seed, if the user gave none. Resuming needs it, to play the same maps.
    pub drawn_seed: Option<u64>,
    pub report: ReportArgs,
    pub gauntlet: Option<String>,
    pub bar: ProgressBar,
}

impl Progress {
    /// Returns those of this run's own matches, and of `extra`, that have no result yet, and adds them to the bar.
    pub fn queue_missing(&self, extra: Vec<Fixture>) -> Vec<Fixture> {
        let wanted = self.own.iter().cloned().chain(extra);
        let missing: BTreeSet<Fixture> = wanted.filter(|fixture| !self.known.contains_key(fixture)).collect();
        self.bar.inc_length(missing.len() as u64);
        missing.into_iter().collect()
    }

    /// The result is kept even if it can't be stored.
    pub fn add(&mut self, record: Record) -> Result<()> {
        let stored = if self.own.contains(&record.fixture()) { self.store(&record) } else { Ok(()) };
        self.known.insert(record.fixture(), record);
        self.bar.inc(1);
        stored
    }

    fn store(&mut self, record: &Record) -> Result<()> {
        let Some(file) = &mut self.file else { return Ok(()) };
        let stored = file.append(record);
        if stored.is_err() {
            self.file = None;
        }
        stored
    }

    pub fn report_complete(&mut self) -> Result<()> {
        self.bar.finish_and_clear();
        let records = self.own_records();
        let closed = self.end_file(&records);
        let printed = self.print_standings(records);
        output::all_of([closed, printed])
    }

    /// Prints the standings so far, and the command that resumes the tournament.
    pub fn report_cut_short(&mut self) -> Result<()> {
        self.bar.finish_and_clear();
        let records = self.own_records();
        let played = records.len();
        let closed = self.end_file(&records);
        // The results are saved before the standings are printed, as their reader may have gone with the same Ctrl-C.
        let saved = self.save_if_unsaved(&records);
        let printed = self.print_standings(records);
        output::tell(format_args!("Stopped after {played} of {} matches.", self.own.len()));
        let spare_file = saved?;
        if let Some(path) = &spare_file {
            output::tell(format_args!("Their results are saved in {}.", path.display()));
        }
        output::tell(format_args!("To resume: {}", resuming_command(spare_file.as_deref(), self.drawn_seed)));
        output::all_of([closed, printed])
    }

    fn own_records(&self) -> Vec<Record> {
        self.own.iter().filter_map(|fixture| self.known.get(fixture)).cloned().collect()
    }

    fn end_file(&mut self, records: &[Record]) -> Result<()> {
        match (&mut self.file, records.last()) {
            (Some(file), Some(last)) => file.end_with_field_of(last),
            _ => Ok(()),
        }
    }

    /// Puts results that are in no `--out` file into a spare one, and returns its path.
    fn save_if_unsaved(&self, records: &[Record]) -> Result<Option<PathBuf>> {
        if self.file.is_some() || records.is_empty() {
            return Ok(None);
        }
        let lines: String = records.iter().map(Record::to_line).collect();
        disk::save_spare("myrmex-results", "jsonl", lines.as_bytes()).map(Some)
    }

    fn print_standings(&self, records: Vec<Record>) -> Result<()> {
        rank::print(&Standings::of(&self.field, records), &self.report, self.gauntlet.as_deref())
    }
}

/// The command that the user typed, with `new_out` in place of its own `--out`, and with the seed that was drawn.
fn resuming_command(new_out: Option<&Path>, drawn_seed: Option<u64>) -> String {
    let mut words = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    let mut command = program_name();
    while let Some(word) = words.next() {
        let is_replaced = new_out.is_some() && (word == "--out" || word.starts_with("--out="));
        if !is_replaced {
            command += &format!(" {}", shell_word(&word));
        } else if word == "--out" {
            // The old file's name is the next word, and goes too.
            words.next();
        }
    }
    if let Some(path) = new_out {
        command += &shell_option("--out", &path.to_string_lossy());
    }
    if let Some(seed) = drawn_seed {
        command += &format!(" --seed {seed}");
    }
    command
}
