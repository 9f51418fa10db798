//! `myrmex tournament` and `myrmex rank`

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use indicatif::ProgressBar;

use super::args::{RankArgs, ReportArgs, TournamentArgs};
use super::series::progress_bar;
use crate::brains::Roster;
use crate::error::{Error, Result};
use crate::escape::{program_name, shell_option, shell_word};
use crate::interrupt::OnInterrupt;
use crate::sync::lock;
use crate::tournament::{self, Plan, Record, ResultsFile, Standings};
use crate::{files, interrupt, jobs, output};

/// All that is needed to report a tournament, whether it ends or is cut short.
struct Progress {
    labels: Vec<String>,
    records: Vec<Record>,
    total: usize,
    /// `None` without `--out`, and once a line could not be added.
    file: Option<ResultsFile>,
    /// The options that the same command needs besides, to play the same maps.
    seed_option: String,
    report: ReportArgs,
    bar: ProgressBar,
}

pub fn tournament(args: &TournamentArgs, roster: &Roster) -> Result<()> {
    let has_seed = args.series.game.seed.is_some();
    if !has_seed && args.shard.is_some_and(|shard| shard.count > 1) {
        return Err(Error::bad_input(
            "--shard needs --seed, the same for every shard, or each would draw maps of its own",
        ));
    }
    let mut plan = Plan::new(args.series.base(roster)?, args.series.maps)?;
    let (file, mut records) = match &args.out {
        Some(path) => resume(path, &mut plan, has_seed).map(|(file, records)| (Some(file), records))?,
        None => (None, Vec::new()),
    };
    if !has_seed {
        output::tell(format_args!("The maps are those from seed {} up.", plan.first_seed()));
    }
    let mut waiting: BTreeSet<_> = plan.fixtures(args.shard).into_iter().collect();
    records.retain(|record| waiting.remove(&record.fixture()));
    let (played, total) = (records.len(), records.len() + waiting.len());
    if played > 0 {
        output::tell(format_args!("Resuming: {played} of {total} matches are already played."));
    }
    tournament::doubts(&records, plan.sources()).into_iter().for_each(output::warn);
    if let Some(first) = waiting.first() {
        plan.warnings(first)?.into_iter().for_each(output::warn);
        plan.try_out_bots()?;
    }

    let bar = progress_bar(played, total)?;
    let seed_option = if has_seed { String::new() } else { format!(" --seed {}", plan.first_seed()) };
    let progress = Progress { labels: plan.labels(), records, total, file, seed_option, report: args.report, bar };
    let progress = Arc::new(Mutex::new(progress));
    let interrupted = progress.clone();
    let on_interrupt = OnInterrupt::new(move || lock(&interrupted).finish(true).unwrap_or_else(output::tell_error));
    let play = |fixture: &_| tournament::play(&plan, fixture);
    let ended = jobs::run(&Vec::from_iter(waiting), args.series.jobs(), play, |record| lock(&progress).add(record));
    drop(on_interrupt);
    interrupt::halt_if_interrupted();
    let reported = lock(&progress).finish(ended.is_err());
    output::all_of([reported, ended])
}

impl Progress {
    fn add(&mut self, record: Record) -> Result<()> {
        let stored = self.file.as_mut().map_or(Ok(()), |file| file.append(&record));
        self.file.take_if(|_| stored.is_err());
        self.records.push(record);
        self.bar.inc(1);
        stored
    }

    fn finish(&mut self, is_cut_short: bool) -> Result<()> {
        self.bar.finish_and_clear();
        // Before the standings, whose reader may have gone with the same Ctrl-C.
        let spare_file = (is_cut_short && self.file.is_none() && !self.records.is_empty()).then(|| self.save_records());
        let printed = print(&Standings::of(&self.labels, self.records.clone()), self.report);
        if is_cut_short {
            output::tell(format_args!("Stopped after {} of {} matches.", self.records.len(), self.total));
            let spare_file = spare_file.transpose()?;
            if let Some(path) = &spare_file {
                output::tell(format_args!("Their results are saved in {}.", path.display()));
            }
            output::tell(format_args!("To resume: {}{}", same_command(spare_file.as_deref()), self.seed_option));
        }
        printed
    }

    fn save_records(&self) -> Result<PathBuf> {
        let lines: String = self.records.iter().map(Record::to_line).collect();
        files::save_spare("myrmex-results", "jsonl", lines.as_bytes())
    }
}

/// What the user typed, with another `--out` if one is given.
fn same_command(out: Option<&Path>) -> String {
    let mut words = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    let mut command = program_name();
    while let Some(word) = words.next() {
        match &*word {
            "--out" if out.is_some() => drop(words.next()),
            word if out.is_some() && word.starts_with("--out=") => {}
            word => command += &format!(" {}", shell_word(word)),
        }
    }
    command + &out.map_or_else(String::new, |path| shell_option("--out", &path.to_string_lossy()))
}

/// Without a `--seed`, the file's own is taken up.
fn resume(path: &Path, plan: &mut Plan, has_seed: bool) -> Result<(ResultsFile, Vec<Record>)> {
    ResultsFile::resume(path, |first| {
        if first.tournament != plan.fingerprint() || first.brains != plan.labels() {
            return Err(Error::bad_input(
                "it holds results from other brains, settings or another map; give --out a new file",
            ));
        }
        if has_seed && first.first_seed != plan.first_seed() {
            let seed = first.first_seed;
            return Err(Error::bad_input(format!(
                "it holds results from --seed {seed}; use that seed, or give --out a new file"
            )));
        }
        plan.set_first_seed(first.first_seed);
        Ok(())
    })
}

pub fn rank(args: &RankArgs) -> Result<()> {
    let records = tournament::read_all(&args.files, output::warn)?;
    tournament::doubts(&records, &[]).into_iter().for_each(output::warn);
    print(&Standings::of(&records[0].brains.clone(), records), args.report)
}

fn print(standings: &Standings, args: ReportArgs) -> Result<()> {
    if standings.incomplete_maps > 0 {
        output::warn(format_args!(
            "{} of {} maps lack some seatings, so luck of position doesn't cancel until all their matches are ranked together",
            standings.incomplete_maps, standings.maps
        ));
    }
    if args.json { output::print_json(standings) } else { output::print(&standings.report(args.list)) }
}
