//! `myrmex compare`, which plays the same maps under several values and prints what they change.

use std::sync::{Arc, Mutex};

use super::args::CompareArgs;
use super::series::progress_bar;
use crate::basics::error::Result;
use crate::basics::format::{counted, table};
use crate::basics::sync::lock;
use crate::brains::Roster;
use crate::compare::{MatchList, Question, Report};
use crate::platform::disk::StagedFile;
use crate::platform::interrupt::{self, OnInterrupt};
use crate::platform::output;

pub fn compare(args: &CompareArgs, roster: &Roster) -> Result<()> {
    let question = Arc::new(checked_question(args, roster)?);
    let csv = args.csv.as_deref().map(StagedFile::create).transpose()?;
    let mut match_list = args.matches.as_deref().map(StagedFile::create).transpose()?.map(MatchList::new);
    try_out(&question)?;

    let bar = progress_bar(0, question.matches())?;
    let played = Arc::new(Mutex::new(Vec::new()));
    let on_interrupt = OnInterrupt::new({
        let bar = bar.clone();
        let played = played.clone();
        let question = question.clone();
        let json = args.json;
        move || {
            bar.finish_and_clear();
            let report = Report::of(&question, &lock(&played));
            output::tell(format_args!("Stopped after {} of {} maps.", report.maps, question.maps));
            print(&report, &question, json).unwrap_or_else(output::tell_error);
        }
    });
    let ended = question.play(args.series.jobs(), |result| {
        // The lock is held while the file is written, so that Ctrl+C waits for whole lines.
        let mut played = lock(&played);
        let listed = match &mut match_list {
            Some(list) => list.add(&question, &result),
            None => Ok(()),
        };
        played.push(result);
        bar.inc(1);
        listed
    });
    drop(on_interrupt);
    interrupt::halt_if_interrupted();
    bar.finish_and_clear();

    let report = Report::of(&question, &lock(&played));
    // A comparison that broke off is still printed, but it must not replace an older file.
    let saved = match (csv, &ended) {
        (Some(file), Ok(())) => report.to_csv(&question).and_then(|bytes| file.finish_with(&bytes)),
        _ => Ok(()),
    };
    let printed = print(&report, &question, args.json);
    output::all_of([saved, printed, ended])
}

fn checked_question(args: &CompareArgs, roster: &Roster) -> Result<Question> {
    let base = args.series.base(roster)?;
    let question = Question::new(&base, &args.vary, args.series.maps).map_err(|error| error.at("--vary"))?;
    for variant in &question.values {
        args.series.game.check(&variant.setup)?;
    }
    Ok(question)
}

/// Gives the first match's warnings and starts its bots once, so that a mistake shows before the long wait.
fn try_out(question: &Question) -> Result<()> {
    let first = question.setup(0, 0);
    for warning in first.foresee_warnings()? {
        output::warn(warning);
    }
    first.try_out_bots()
}

fn print(report: &Report, question: &Question, json: bool) -> Result<()> {
    let Report { maps, first_seed, verdict, failures, .. } = report;
    if *failures > 0 {
        output::warn(format_args!("a bot was stopped in {failures} of these matches, which lowers their scores"));
    }
    if *maps == 0 {
        return Ok(());
    }
    if json {
        return output::print_json(report);
    }
    let maps = counted(*maps as u64, "map");
    let table = table(1, &report.table(question));
    output::print(&format!("Means of {maps} from seed {first_seed}\n\n{table}\n{verdict}.\n"))
}
