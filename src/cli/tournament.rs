//! `myrmex tournament` and `myrmex rank`

use std::collections::BTreeSet;
use std::path::Path;

use indicatif::{ProgressBar, ProgressStyle};

use super::args::{self, RankArgs, ReportArgs, TournamentArgs};
use super::output;
use crate::battle::Crew;
use crate::brains::Roster;
use crate::error::{Error, Result};
use crate::tournament::{self, Plan, Record, ResultsFile, Standings};

pub fn tournament(args: &TournamentArgs, roster: &Roster) -> Result<()> {
    let has_seed = args.game.seed.is_some();
    if !has_seed && args.shard.is_some_and(|shard| shard.count > 1) {
        return Err(Error::bad_input(
            "--shard needs --seed, the same for every shard, or each would draw maps of its own",
        ));
    }
    let mut setup = args.game.unseated(roster)?;
    if args.game.threads.threads.is_none() {
        // The cores go to whole matches instead.
        setup.crew = Crew::default();
    }
    let mut plan = Plan::new(setup, args.maps)?;
    let (mut file, mut records) = match &args.out {
        Some(path) => resume(path, &mut plan, has_seed).map(|(file, records)| (Some(file), records))?,
        None => (None, Vec::new()),
    };
    if !has_seed {
        output::tell(format_args!("The maps are those from seed {} up.", plan.first_seed()));
    }
    let mut waiting: BTreeSet<_> = plan.fixtures(args.shard).into_iter().collect();
    records.retain(|record| waiting.remove(&record.fixture()));
    let (played, total) = (records.len() as u64, (records.len() + waiting.len()) as u64);
    if played > 0 {
        output::tell(format_args!("Resuming: {played} of {total} matches are already played."));
    }
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} matches, {eta} left").map_err(Error::failure)?;
    let progress = ProgressBar::new(total).with_style(style).with_position(played);
    progress.reset_eta();
    progress.tick();
    let jobs = args.jobs.map_or_else(args::cores, usize::from);
    let ended = tournament::play(&plan, &Vec::from_iter(waiting), jobs, |record| {
        file.as_mut().map(|file| file.append(&record)).transpose()?;
        records.push(record);
        progress.inc(1);
        Ok(())
    });
    progress.finish_and_clear();
    ended?;
    print(&Standings::of(&plan.labels(), records), &args.report)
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
    let records = tournament::read_all(&args.files, |warning| output::tell(format_args!("warning: {warning}")))?;
    print(&Standings::of(&records[0].brains.clone(), records), &args.report)
}

fn print(standings: &Standings, args: &ReportArgs) -> Result<()> {
    if standings.incomplete_maps > 0 {
        output::tell(format_args!(
            "warning: {} of {} maps lack some seatings, so luck of position doesn't cancel until all shards are ranked together",
            standings.incomplete_maps, standings.maps
        ));
    }
    if args.json { output::print_json(standings) } else { output::print(&standings.report(args.list)) }
}
