//! `myrmex compare`

use std::sync::{Arc, Mutex};

use super::args::CompareArgs;
use super::series::progress_bar;
use crate::basics::error::Result;
use crate::basics::format::{counted, table};
use crate::basics::sync::lock;
use crate::brains::Roster;
use crate::compare::{Question, Report};
use crate::platform::disk::StagedFile;
use crate::platform::interrupt::{self, OnInterrupt};
use crate::platform::output;

pub fn compare(args: &CompareArgs, roster: &Roster) -> Result<()> {
    let question = Question::new(&args.series.base(roster)?, &args.vary, args.series.maps);
    let question = Arc::new(question.map_err(|error| error.at("--vary"))?);
    question.values.iter().try_for_each(|(_, setup)| args.series.game.check(setup))?;
    let csv = args.csv.as_deref().map(StagedFile::create).transpose()?;
    let first = question.setup(0, 0);
    first.foresee_warnings()?.into_iter().for_each(output::warn);
    first.try_out_bots()?;

    let (bar, played) = (progress_bar(0, question.matches())?, Arc::new(Mutex::new(Vec::new())));
    let on_interrupt = OnInterrupt::new({
        let (bar, played, question, json) = (bar.clone(), played.clone(), question.clone(), args.json);
        move || {
            bar.finish_and_clear();
            let report = Report::of(&question, &lock(&played));
            output::tell(format_args!("Stopped after {} of {} maps.", report.maps, question.maps));
            print(&report, &question, json).unwrap_or_else(output::tell_error);
        }
    });
    let ended = question.play(args.series.jobs(), |one| {
        lock(&played).push(one);
        bar.inc(1);
        Ok(())
    });
    drop(on_interrupt);
    interrupt::halt_if_interrupted();
    bar.finish_and_clear();
    let report = Report::of(&question, &lock(&played));
    // A part is worth printing, but less than an older file.
    let saved = csv.filter(|_| ended.is_ok()).map_or(Ok(()), |file| file.finish_with(&report.to_csv(&question)?));
    output::all_of([saved, print(&report, &question, args.json), ended])
}

fn print(report: &Report, question: &Question, json: bool) -> Result<()> {
    if report.failures > 0 {
        output::warn(format_args!(
            "a bot was stopped in {} of these matches, which lowers their scores",
            report.failures
        ));
    }
    let Report { maps, first_seed, verdict, .. } = report;
    match maps {
        0 => Ok(()),
        _ if json => output::print_json(report),
        _ => output::print(&format!(
            "Means of {} from seed {first_seed}\n\n{}\n{verdict}.\n",
            counted(*maps as u64, "map"),
            table(1, &report.table(question))
        )),
    }
}
