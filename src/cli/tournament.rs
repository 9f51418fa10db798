//! `myrmex tournament`, which plays the matches that are still missing and prints the standings.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use super::args::TournamentArgs;
use super::progress::Progress;
use super::rank::{adopt, replays_near, tell_of_unscheduled};
use super::series::progress_bar;
use crate::basics::error::{Error, Result};
use crate::basics::escape::quoted;
use crate::basics::sync::lock;
use crate::brains::Roster;
use crate::platform::interrupt::{self, OnInterrupt};
use crate::platform::{disk, output, threads};
use crate::tournament::{Entries, FOLDER_IN_SITE, Fixture, Plan, Record, ResultsFile, Shard};

pub fn tournament(args: &TournamentArgs, roster: &Roster) -> Result<()> {
    let mut tournament = Tournament::new(args, roster)?;
    let progress = Arc::new(Mutex::new(tournament.prepare()?));

    let on_interrupt = OnInterrupt::new({
        let progress = progress.clone();
        move || lock(&progress).report_cut_short().unwrap_or_else(output::tell_error)
    });
    let ended = tournament.play(&progress);
    drop(on_interrupt);
    interrupt::halt_if_interrupted();

    let mut progress = lock(&progress);
    if ended.is_err() {
        return output::all_of([progress.report_cut_short(), ended]);
    }
    if tournament.gauntlet.is_none() && tournament.shard.count == 1 {
        tell_of_unscheduled(progress.known.len() - progress.own.len(), progress.known.len());
    }
    progress.report_complete()
}

/// A tournament, with the part of it that this run plays.
struct Tournament<'a> {
    args: &'a TournamentArgs,
    plan: Plan,
    shard: Shard,
    /// The only entrant whose matches are played, if there is one.
    gauntlet: Option<usize>,
    /// The folder in which the replays are kept.
    replays: Option<PathBuf>,
}

impl<'a> Tournament<'a> {
    fn new(args: &'a TournamentArgs, roster: &Roster) -> Result<Self> {
        let shard = args.shard.unwrap_or(Shard::WHOLE);
        if args.series.game.seed.is_none() && shard.count > 1 {
            return Err(Error::bad_input(
                "--shard needs --seed, the same for every shard, or each would draw maps of its own",
            ));
        }
        args.report.viewer()?;
        let plan = plan(args, roster)?;
        let gauntlet = match &args.gauntlet {
            Some(label) => Some(plan.brain_named(label).map_err(|error| error.at("--gauntlet"))?),
            None => None,
        };
        let replays = match (&args.record, &args.report.site) {
            // A viewer would have nothing to play without replays.
            (None, Some(site)) if args.report.viewer.is_some() => Some(site.join(FOLDER_IN_SITE)),
            (folder, _) => folder.clone(),
        };
        Ok(Self { args, plan, shard, gauntlet, replays })
    }

    fn has_seed(&self) -> bool {
        self.args.series.game.seed.is_some()
    }

    /// Does all that comes before the first match: takes up earlier results, makes folders and tries out the bots.
    fn prepare(&mut self) -> Result<Progress> {
        let (file, stored) = self.open_results()?;
        for folder in self.replays.iter().chain(&self.args.report.site) {
            disk::make_folder(folder)?;
        }
        let plan = &self.plan;
        if !self.has_seed() {
            output::tell(format_args!("The maps are those from seed {} up.", plan.first_seed()));
        }
        let known = self.take_up(stored);
        let finals = self.own_finals(&known);
        let awaits_final = finals.is_none() && plan.schedule().has_final();
        let mut own = self.own_first_round();
        own.extend(finals.unwrap_or_default());

        let played = own.iter().filter(|fixture| known.contains_key(fixture)).count();
        if played > 0 {
            let round = if awaits_final { " in the first round, after which comes a final" } else { "" };
            output::tell(format_args!("Resuming: {played} of {} matches are already played{round}.", own.len()));
        }
        if let Some(first) = own.iter().find(|fixture| !known.contains_key(fixture)) {
            for warning in plan.warnings(first)? {
                output::warn(warning);
            }
            plan.try_out_bots()?;
        }
        Ok(Progress {
            field: plan.field.clone(),
            known,
            own,
            file,
            drawn_seed: if self.has_seed() { None } else { Some(plan.first_seed()) },
            report: self.args.report.clone(),
            gauntlet: self.gauntlet.map(|brain| plan.field.entrants[brain].label.clone()),
            bar: progress_bar(played, played)?,
        })
    }

    /// The stored results that still count. Their commands are made anew, as folders may have been renamed since.
    fn take_up(&self, stored: Vec<Record>) -> BTreeMap<Fixture, Record> {
        let mut known = BTreeMap::new();
        if stored.is_empty() {
            return known;
        }
        let replays = replays_near(self.replays.as_deref(), self.args.out.as_slice(), &self.args.report);
        for mut record in adopt(&self.plan.field, stored) {
            if !replays.locate(&mut record) {
                record.command = self.plan.setup(&record.fixture()).command_line();
            }
            known.insert(record.fixture(), record);
        }
        known
    }

    /// Opens the `--out` file, if there is one, and reads the results that it holds.
    fn open_results(&mut self) -> Result<(Option<ResultsFile>, Vec<Record>)> {
        let Some(path) = &self.args.out else { return Ok((None, Vec::new())) };
        let (file, stored) = self.plan.resume(path, self.has_seed())?;
        Ok((Some(file), stored))
    }

    fn own_first_round(&self) -> BTreeSet<Fixture> {
        let mut fixtures = self.plan.schedule().first_round();
        if let Some(brain) = self.gauntlet {
            fixtures.retain(|fixture| fixture.seating.contains(&brain));
        }
        self.shard.of(fixtures).collect()
    }

    /// This run's matches in the final, or `None` if the `known` results lead to no final. A gauntlet plays none.
    fn own_finals(&self, known: &BTreeMap<Fixture, Record>) -> Option<Vec<Fixture>> {
        if self.gauntlet.is_some() {
            return Some(Vec::new());
        }
        let finals = self.plan.schedule().finals(|fixture| known.get(fixture))?;
        Some(self.shard.of(finals).collect())
    }

    fn play(&self, progress: &Mutex<Progress>) -> Result<()> {
        if self.gauntlet.is_none() {
            // A shard plays the other shards' heats too, to know who is in the final.
            self.play_missing(progress, self.plan.schedule().heats())?;
            let mut progress = lock(progress);
            let finals = self.own_finals(&progress.known);
            progress.own.extend(finals.unwrap_or_default());
        }
        self.play_missing(progress, Vec::new())
    }

    /// Plays those of this run's own matches, and of `extra`, that have no result yet.
    fn play_missing(&self, progress: &Mutex<Progress>, extra: Vec<Fixture>) -> Result<()> {
        let waiting = lock(progress).queue_missing(extra);
        let play = |fixture: &Fixture| self.plan.play(fixture, self.replays.as_deref());
        threads::run(&waiting, self.args.series.jobs(), play, |record| lock(progress).add(record))
    }
}

fn plan(args: &TournamentArgs, roster: &Roster) -> Result<Plan> {
    let mut base = args.series.base(roster)?;
    let Some(folder) = &args.entries else { return Plan::new(base, args.series.maps, None) };
    // Only brains that --brain names join the entries; the preset's own stay out.
    base.brains.truncate(args.series.game.brain.len());
    // The faults of many entries would bury the progress bar. The site and --bot-log still have them.
    base.bots.log.keep_off_the_terminal();
    let entries = Entries::read(folder, &base.bots)?;
    for skipped in &entries.skipped {
        output::tell(format_args!("{} is not entered: {}", quoted(&skipped.entry), skipped.reason));
    }
    for refused in &entries.refused {
        output::warn(format_args!("{} can't play: {}", quoted(&refused.entry), refused.reason));
    }
    for remark in entries.remarks(&base.brains) {
        output::warn(remark);
    }
    Plan::new(base, args.series.maps, Some(entries))
}
