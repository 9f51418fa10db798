//! `myrmex hunt`, which plays a treasure hunt from a map file and prints how it ends.

use super::args::HuntArgs;
use super::window::{self, Subject, Window};
use crate::basics::error::Result;
use crate::brains::Roster;
use crate::hunt::Hunt;
use crate::platform::{NamedFile, disk, output};

pub fn hunt(args: &HuntArgs, roster: &Roster) -> Result<()> {
    let start = Hunt::open(&NamedFile::at(&args.file))?;
    let end = start.clone().finished();
    let mut text = String::new();
    if args.grid {
        let grid = |hunt: &Hunt| hunt.to_grid().map_err(|error| error.at(args.file.display()));
        text += &format!("Start\n{}\nEnd\n{}\n", grid(&start)?, grid(&end)?);
    }
    match &args.output {
        Some(path) => disk::save(path, end.to_text().as_bytes())?,
        None => text += &end.to_text(),
    }
    output::print(&text)?;
    if args.watch {
        let subject = Subject::Hunt { start: &start, path: &args.file };
        if let Window::Unavailable(no_window) = window::show(subject, roster)? {
            output::tell(format_args!("{no_window}, so the hunt was played without --watch."));
        }
    }
    Ok(())
}
