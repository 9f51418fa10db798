//! `myrmex tournament`

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use indicatif::ProgressBar;

use super::args::{ReportArgs, TournamentArgs};
use super::rank::{adopt, print, tell_of_unscheduled};
use super::series::progress_bar;
use crate::basics::error::{Error, Result};
use crate::basics::escape::{quoted, shell_option, shell_word};
use crate::basics::sync::lock;
use crate::brains::Roster;
use crate::platform::disk;
use crate::platform::interrupt;
use crate::platform::interrupt::OnInterrupt;
use crate::platform::output;
use crate::platform::program_name;
use crate::platform::threads;
use crate::tournament::{Entries, Field, Fixture, Plan, Record, ResultsFile, Shard, Standings};

/// All that is needed to report a tournament, whether it ends or is cut short.
struct Progress {
    field: Arc<Field>,
    known: BTreeMap<Fixture, Record>,
    /// What this run is to report. A shard also plays the others' heats, to know who is in the final.
    own: BTreeSet<Fixture>,
    /// `None` without `--out`, and once a line could not be added.
    file: Option<ResultsFile>,
    /// The options that the same command needs besides, to play the same maps.
    seed_option: String,
    report: ReportArgs,
    gauntlet: Option<String>,
    bar: ProgressBar,
}

pub fn tournament(args: &TournamentArgs, roster: &Roster) -> Result<()> {
    let (has_seed, shard) = (args.series.game.seed.is_some(), args.shard.unwrap_or(Shard::WHOLE));
    if !has_seed && shard.count > 1 {
        return Err(Error::bad_input(
            "--shard needs --seed, the same for every shard, or each would draw maps of its own",
        ));
    }
    let mut plan = plan(args, roster)?;
    let gauntlet = args
        .gauntlet
        .as_deref()
        .map(|label| plan.brain_named(label).map_err(|error| error.at("--gauntlet")))
        .transpose()?;
    let (file, stored) = args.out.as_deref().map(|path| plan.resume(path, has_seed)).transpose()?.unzip();
    args.record.iter().chain(&args.report.site).try_for_each(|folder| disk::make_folder(folder))?;
    if !has_seed {
        output::tell(format_args!("The maps are those from seed {} up.", plan.first_seed()));
    }
    let known = adopt(&plan.field, stored.unwrap_or_default()).into_iter().map(|record| (record.fixture(), record));
    let (known, schedule) = (BTreeMap::from_iter(known), plan.schedule());
    let mut first_round = schedule.first_round();
    first_round.retain(|fixture| gauntlet.is_none_or(|brain| fixture.seating.contains(&brain)));
    let mut own = BTreeSet::from_iter(shard.of(first_round));
    let finals = if gauntlet.is_some() { Some(Vec::new()) } else { schedule.finals(|fixture| known.get(fixture)) };
    let is_final_known = finals.is_some() || !schedule.has_final();
    own.extend(shard.of(finals.unwrap_or_default()));
    let played = own.iter().filter(|fixture| known.contains_key(fixture)).count();
    if played > 0 {
        let round = if is_final_known { "" } else { " in the first round, after which comes a final" };
        output::tell(format_args!("Resuming: {played} of {} matches are already played{round}.", own.len()));
    }
    if let Some(first) = own.iter().find(|fixture| !known.contains_key(fixture)) {
        plan.warnings(first)?.into_iter().for_each(output::warn);
        plan.try_out_bots()?;
    }

    let progress = Arc::new(Mutex::new(Progress {
        field: plan.field.clone(),
        bar: progress_bar(played, played)?,
        seed_option: if has_seed { String::new() } else { format!(" --seed {}", plan.first_seed()) },
        report: args.report.clone(),
        gauntlet: gauntlet.map(|brain| plan.field.entrants[brain].label.clone()),
        known,
        own,
        file,
    }));
    let interrupted = progress.clone();
    let on_interrupt = OnInterrupt::new(move || lock(&interrupted).finish(true).unwrap_or_else(output::tell_error));
    let play_missing = |also: Vec<Fixture>| {
        let waiting = lock(&progress).missing(also);
        let play = |fixture: &_| plan.play(fixture, args.record.as_deref());
        threads::run(&waiting, args.series.jobs(), play, |record| lock(&progress).add(record))
    };
    let ended = match gauntlet {
        Some(_) => play_missing(Vec::new()),
        None => play_missing(schedule.heats()).and_then(|()| {
            let mut so_far = lock(&progress);
            let finals = schedule.finals(|fixture| so_far.known.get(fixture));
            so_far.own.extend(shard.of(finals.unwrap_or_default()));
            drop(so_far);
            play_missing(Vec::new())
        }),
    };
    drop(on_interrupt);
    interrupt::halt_if_interrupted();
    let mut progress = lock(&progress);
    if ended.is_ok() && gauntlet.is_none() && shard.count == 1 {
        tell_of_unscheduled(progress.known.len() - progress.own.len(), progress.known.len());
    }
    let reported = progress.finish(ended.is_err());
    output::all_of([reported, ended])
}

fn plan(args: &TournamentArgs, roster: &Roster) -> Result<Plan> {
    let mut base = args.series.base(roster)?;
    let Some(folder) = &args.entries else { return Plan::new(base, args.series.maps, None) };
    base.brains.truncate(args.series.game.brain.len());
    // A class's worth of faults would bury the progress bar. The site and --bot-log have them.
    base.bots.log.keep_off_the_terminal();
    let mut skipped = Vec::new();
    let entries = Entries::read(folder, &base.bots, |name| skipped.push(name))?;
    if !skipped.is_empty() {
        output::tell(format_args!("Not entered, as they are not .wasm files: {}", skipped.join(", ")));
    }
    entries
        .refused
        .iter()
        .for_each(|refused| output::warn(format_args!("{} can't play: {}", quoted(&refused.entry), refused.reason)));
    entries.remarks(&base.brains).into_iter().for_each(output::warn);
    Plan::new(base, args.series.maps, Some(entries))
}

impl Progress {
    /// Its own matches and those of `also` that are still to be played.
    fn missing(&self, also: Vec<Fixture>) -> Vec<Fixture> {
        let wanted = self.own.iter().cloned().chain(also);
        let missing = BTreeSet::from_iter(wanted.filter(|fixture| !self.known.contains_key(fixture)));
        self.bar.inc_length(missing.len() as u64);
        missing.into_iter().collect()
    }

    fn add(&mut self, record: Record) -> Result<()> {
        let file = self.file.as_mut().filter(|_| self.own.contains(&record.fixture()));
        let stored = file.map_or(Ok(()), |file| file.append(&record));
        self.file.take_if(|_| stored.is_err());
        self.known.insert(record.fixture(), record);
        self.bar.inc(1);
        stored
    }

    fn finish(&mut self, is_cut_short: bool) -> Result<()> {
        self.bar.finish_and_clear();
        let records = Vec::from_iter(self.own.iter().filter_map(|fixture| self.known.get(fixture).cloned()));
        let played = records.len();
        let marked = self.file.as_mut().zip(records.last()).map_or(Ok(()), |(file, last)| file.end_with_field_of(last));
        // Before the standings, whose reader may have gone with the same Ctrl-C.
        let spare_file = (is_cut_short && self.file.is_none() && played > 0).then(|| save_spare(&records));
        let printed = print(&Standings::of(&self.field, records), &self.report, self.gauntlet.as_deref());
        if is_cut_short {
            output::tell(format_args!("Stopped after {played} of {} matches.", self.own.len()));
            let spare_file = spare_file.transpose()?;
            if let Some(path) = &spare_file {
                output::tell(format_args!("Their results are saved in {}.", path.display()));
            }
            output::tell(format_args!("To resume: {}{}", same_command(spare_file.as_deref()), self.seed_option));
        }
        output::all_of([marked, printed])
    }
}

fn save_spare(records: &[Record]) -> Result<PathBuf> {
    let lines: String = records.iter().map(Record::to_line).collect();
    disk::save_spare("myrmex-results", "jsonl", lines.as_bytes())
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
