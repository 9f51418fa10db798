//! `myrmex rank`, with which a tournament ends too.

use std::sync::Arc;

use super::args::{RankArgs, ReportArgs};
use crate::basics::error::Result;
use crate::platform::output;
use crate::tournament::{self, Field, Record, Standings};

pub fn rank(args: &RankArgs) -> Result<()> {
    let (field, stored) = tournament::read_all(&args.files, args.report.site.is_some(), output::warn)?;
    let mut records = adopt(&field, stored);
    let adopted = records.len();
    tournament::keep_scheduled(&field, &mut records);
    tell_of_unscheduled(adopted - records.len(), adopted);
    print(&Standings::of(&field, records), &args.report, None)
}

pub fn adopt(field: &Arc<Field>, stored: Vec<Record>) -> Vec<Record> {
    tournament::doubts(field, &stored).into_iter().for_each(output::warn);
    let (records, left_out) = field.adopt(stored);
    left_out.into_iter().for_each(output::tell);
    records
}

/// `left_out` of the `played` matches between the present entrants don't count.
pub fn tell_of_unscheduled(left_out: usize, played: usize) {
    if left_out > 0 {
        output::tell(format_args!(
            "Leaving out {left_out} of {played} played matches, which are no longer on the schedule: the entries, the \
             finalists or the maps have changed since."
        ));
    }
}

pub fn print(standings: &Standings, args: &ReportArgs, gauntlet: Option<&str>) -> Result<()> {
    if standings.incomplete_maps > 0 && gauntlet.is_none() {
        output::warn(format_args!(
            "{} of {} maps lack some seatings, so luck of position doesn't cancel until all their matches are ranked together",
            standings.incomplete_maps, standings.maps
        ));
    }
    let written = args.site.as_deref().map_or(Ok(()), |folder| {
        standings
            .write_site(folder)
            .map(|()| output::tell(format_args!("The site is at {}.", folder.join("index.html").display())))
    });
    let printed =
        if args.json { output::print_json(standings) } else { output::print(&standings.report(args.list, gauntlet)) };
    output::all_of([written, printed])
}
