//! `myrmex rank`, which prints the standings from stored results. A tournament prints its own in the same way.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::args::{RankArgs, ReportArgs};
use crate::basics::error::Result;
use crate::platform::output;
use crate::tournament::{self, Field, Record, Replays, Standings, Viewer};

pub fn rank(args: &RankArgs) -> Result<()> {
    args.report.viewer()?;
    let (field, stored) = tournament::read_all(&args.files, args.report.site.is_some(), output::warn)?;
    let mut records = adopt(&field, stored);
    let adopted = records.len();
    tournament::keep_scheduled(&field, &mut records);
    tell_of_unscheduled(adopted - records.len(), adopted);
    let replays = replays_near(None, &args.files, &args.report);
    for record in &mut records {
        replays.locate(record);
    }
    print(&Standings::of(&field, records), &args.report, None)
}

/// The replays in the folder of `--record`, in the folders beside the results, and in the site.
pub fn replays_near(record: Option<&Path>, results: &[PathBuf], report: &ReportArgs) -> Replays {
    let mut replays = Replays::default();
    if let Some(folder) = record {
        replays.add_folder(folder);
    }
    for file in results {
        replays.add_folders_beside(file);
    }
    if let Some(site) = &report.site {
        replays.add_folder(&site.join(tournament::FOLDER_IN_SITE));
    }
    replays
}

impl ReportArgs {
    /// The browser build that the site gets, if there is one. It is quick, so it can be checked before any match.
    pub fn viewer(&self) -> Result<Option<Viewer>> {
        let (Some(folder), Some(site)) = (&self.viewer, &self.site) else { return Ok(Viewer::beside_the_program()) };
        Viewer::check_room_in(site)?;
        Viewer::at(folder).map(Some).map_err(|error| error.at("--viewer"))
    }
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
        Some(folder) => write_site(standings, folder, args),
        None => Ok(()),
    };
    let printed =
        if args.json { output::print_json(standings) } else { output::print(&standings.report(args.list, gauntlet)) };
    output::all_of([written, printed])
}

fn write_site(standings: &Standings, folder: &Path, args: &ReportArgs) -> Result<()> {
    standings.write_site(folder, args.viewer()?.as_ref())?;
    let unrecorded = standings.records.iter().filter(|record| record.replay.is_none()).count();
    if unrecorded > 0 && (args.viewer.is_some() || standings.has_replays()) {
        output::warn(format_args!(
            "no replay was found for {unrecorded} of {} matches, so the site gives only their commands",
            standings.matches
        ));
    }
    output::tell(format_args!("The site is at {}.", folder.join("index.html").display()));
    Ok(())
}
