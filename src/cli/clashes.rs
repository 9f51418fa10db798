//! Refuses a command that would write over one of its own files.

use std::path::{Path, PathBuf};

use super::args::Command;
use super::match_args::MatchArgs;
use crate::brains::BrainSpec;
use crate::error::{Error, Result};

/// A file, with the option that names it.
type Named<'a> = (&'static str, Option<&'a PathBuf>);

pub fn check(command: &Command) -> Result<()> {
    let (game, mut read, mut written): (Option<&MatchArgs>, Vec<Named>, Vec<Named>) = match command {
        Command::Play(args) => (Some(&args.game), vec![], vec![("--record", args.record.as_ref())]),
        Command::Run(args) => {
            let [trace, picture, csv] = args.outputs.exports.paths();
            (Some(&args.game), vec![], vec![trace, ("--record", args.outputs.record.as_ref()), picture, csv])
        }
        Command::Replay(args) => (None, vec![("the replay", Some(&args.file))], args.exports.paths().into()),
        Command::Compare(args) => (Some(&args.series.game), vec![], vec![("--csv", args.csv.as_ref())]),
        Command::Tournament(args) => (Some(&args.series.game), vec![], vec![("--out", args.out.as_ref())]),
        Command::CheckBot(args) => (Some(&args.game), vec![], vec![]),
        Command::Bench(args) => (Some(&args.game), vec![], vec![]),
        Command::Hunt(args) => (None, vec![("the hunt", Some(&args.file))], vec![("--output", args.output.as_ref())]),
        _ => return Ok(()),
    };
    let brains = game.into_iter().flat_map(|game| &game.brain);
    let modules = Vec::from_iter(brains.filter_map(|spec| BrainSpec::module_named_in(spec).map(PathBuf::from)));
    if let Some(game) = game {
        read.extend([("--config", game.config.as_ref()), ("--map", game.map.as_ref())]);
        written.extend([("--bot-log", game.bot_log.as_ref()), ("--bot-transcript", game.bot_transcript.as_ref())]);
        read.extend(modules.iter().map(|path| ("--brain", Some(path))));
    }
    let existing = read.into_iter().filter_map(|(option, path)| Some((option, path?.canonicalize().ok()?)));
    let mut taken: Vec<_> = existing.collect();
    for (option, path) in written {
        let Some((path, place)) = path.and_then(|path| Some((path, place(path)?))) else { continue };
        if let Some((other, _)) = taken.iter().find(|(_, other)| *other == place) {
            return Err(Error::bad_input(format!(
                "{} is given twice, for {other} and for {option}; give {option} a file of its own",
                path.display()
            )));
        }
        taken.push((option, place));
    }
    Ok(())
}

/// Where a file is or would be made, with links followed. Pipes and devices lose nothing, and have none.
fn place(path: &Path) -> Option<PathBuf> {
    if path.exists() {
        return path.canonicalize().ok().filter(|place| place.is_file());
    }
    let path = std::path::absolute(path).ok()?;
    Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
}
