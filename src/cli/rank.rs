//! `myrmex rank`, which prints the standings from stored results. A tournament prints its own in the same way.

use std::path::Path;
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

/// Keeps the stored results that hold for `field`, and tells the user of the others.
pub fn adopt(field: &Arc<Field>, stored: Vec<Record>) -> Vec<Record> {
    for doubt in tournament::doubts(field, &stored) {
        output::warn(doubt);
    }
    let (records, remark) = field.adopt(stored);
    if let Some(remark) = remark {
        output::tell(remark);
    }
    records
}

/// Tells the user that `left_out` of the `played` matches between the present entrants don't count.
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
            "{} of {} maps lack some seatings, so luck of position doesn't cancel until all their matches are \
             ranked together",
            standings.incomplete_maps, standings.maps
        ));
    }
    let written = match &args.site {
        Some(folder) => write_site(standings, folder),
        None => Ok(()),
    };
    let printed =
        if args.json { output::print_json(standings) } else { output::print(&standings.report(args.list, gauntlet)) };
    output::all_of([written, printed])
}

fn write_site(standings: &Standings, folder: &Path) -> Result<()> {
    standings.write_site(folder)?;
    output::tell(format_args!("The site is at {}.", folder.join("index.html").display()));
    Ok(())
}
