//! Refuses a command that would write over one of its own files.

use std::path::{Path, PathBuf};

use super::args::{Command, ExportArgs};
use super::match_args::MatchArgs;
use super::pictures;
use crate::basics::error::{Error, Result};
use crate::brains::BrainSpec;
use crate::tournament::{self, FOLDER_IN_SITE, HandedIn, Viewer};

/// A file or folder, with the option that names it.
struct Named {
    option: &'static str,
    path: PathBuf,
}

/// All the files and folders that a command names.
#[derive(Default)]
struct Paths {
    read: Vec<Named>,
    written: Vec<Named>,
    /// The folder that the command fills with the pages of a site.
    site: Option<PathBuf>,
    /// The folder that the command fills with replays.
    replays: Option<PathBuf>,
}

/// No output may be an input, another output, or a file that the command puts in its site or among its replays.
pub fn check(command: &Command) -> Result<()> {
    let paths = Paths::of(command);
    for (index, output) in paths.written.iter().enumerate() {
        for other in paths.read.iter().chain(&paths.written[..index]) {
            if is_same_file(&other.path, &output.path) {
                return Err(given_twice(output, other.option));
            }
        }
        if let Some(site) = &paths.site
            && (is_part_of(site, output, tournament::is_name_of_site_file)
                || is_part_of(&site.join(FOLDER_IN_SITE), output, |name| name.ends_with(".myrmex"))
                || is_part_of(&site.join(Viewer::FOLDER_IN_SITE), output, |_| true))
        {
            return Err(given_twice(output, "--report"));
        }
        if let Some(replays) = &paths.replays
            && is_part_of(replays, output, |name| name.ends_with(".myrmex"))
        {
            return Err(given_twice(output, "--record"));
        }
    }
    if let Some(site) = &paths.site {
        tournament::check_site_folder(site)?;
    }
    Ok(())
}

fn given_twice(Named { option, path }: &Named, other: &str) -> Error {
    let path = path.display();
    Error::bad_input(format!("{path} is given twice, for {other} and for {option}; give {option} a file of its own"))
}

impl Paths {
    fn of(command: &Command) -> Self {
        let mut paths = Self::default();
        match command {
            Command::Play(args) => {
                paths.add_match(&args.game);
                paths.writes("--record", args.record.as_ref());
            }
            Command::Run(args) => {
                paths.add_match(&args.game);
                paths.writes("--record", args.outputs.record.as_ref());
                paths.add_exports(&args.outputs.exports);
            }
            Command::Replay(args) => {
                paths.reads("the replay", Some(&args.file));
                paths.add_exports(&args.exports);
            }
            Command::Compare(args) => {
                paths.add_match(&args.series.game);
                paths.writes("--csv", args.csv.as_ref());
                paths.writes("--matches", args.matches.as_ref());
            }
            Command::Tournament(args) => {
                paths.add_match(&args.series.game);
                paths.add_entries(args.entries.as_deref());
                paths.writes("--out", args.out.as_ref());
                paths.site.clone_from(&args.report.site);
                paths.replays.clone_from(&args.record);
            }
            Command::Rank(args) => paths.site.clone_from(&args.report.site),
            Command::CheckBot(args) => {
                paths.add_match(&args.game);
                paths.add_brain(&args.spec);
                paths.reads("the bot", Some(&args.spec));
            }
            Command::Bench(args) => paths.add_match(&args.game),
            Command::Settings(args) | Command::Map(args) => paths.add_match(args),
            Command::Hunt(args) => {
                paths.reads("the hunt", Some(&args.file));
                paths.writes("--output", args.output.as_ref());
            }
            Command::Challenge(_)
            | Command::NewBot { .. }
            | Command::Simon(_)
            | Command::Notices
            | Command::Completions { .. } => {}
        }
        paths
    }

    /// A file that doesn't exist is left out, as it can't be lost.
    fn reads(&mut self, option: &'static str, path: Option<impl Into<PathBuf>>) {
        if let Some(path) = path.map(Into::into)
            && path.exists()
        {
            self.read.push(Named { option, path });
        }
    }

    fn writes(&mut self, option: &'static str, path: Option<&PathBuf>) {
        if let Some(path) = path {
            self.written.push(Named { option, path: path.clone() });
        }
    }

    fn add_match(&mut self, game: &MatchArgs) {
        self.reads("--config", game.config.as_ref());
        self.reads("--map", game.map.as_ref());
        for spec in &game.brain {
            self.add_brain(spec);
        }
        self.writes("--bot-log", game.bot_log.as_ref());
        self.writes("--bot-transcript", game.bot_transcript.as_ref());
    }

    fn add_brain(&mut self, spec: &str) {
        for file in BrainSpec::files_named_in(spec) {
            self.reads("--brain", Some(file));
        }
    }

    fn add_exports(&mut self, exports: &ExportArgs) {
        for (option, path) in exports.paths() {
            self.writes(option, path);
        }
        for moment in pictures::moments(exports) {
            self.writes("--picture-at", Some(&moment.file));
        }
    }

    fn add_entries(&mut self, folder: Option<&Path>) {
        // A folder that can't be read is refused later, with the reason.
        let Some(Ok(handed_in)) = folder.map(HandedIn::read) else { return };
        for module in handed_in.modules {
            self.reads("--entries", Some(module.file));
        }
    }
}

/// Pipes and devices never count as the same file, as writing to them loses nothing.
fn is_same_file(one: &Path, other: &Path) -> bool {
    if one.exists() || other.exists() {
        one.is_file() && other.is_file() && same_file::is_same_file(one, other).unwrap_or(false)
    } else {
        place(one) == place(other)
    }
}

/// Whether `output` is `folder` itself or one above it, or lies in it under a name that `is_taken`.
fn is_part_of(folder: &Path, output: &Named, is_taken: impl Fn(&str) -> bool) -> bool {
    let folder = place(folder);
    let file = place(&output.path);
    let has_taken_name = file.file_name().and_then(|name| name.to_str()).is_some_and(is_taken);
    let is_in_folder = file.parent() == Some(&folder);
    folder.starts_with(&file) || (is_in_folder && has_taken_name)
}

/// Where a file is or would be made, with links followed as far as there are folders yet.
fn place(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    if let Ok(existing) = path.canonicalize() {
        return existing;
    }
    match (path.parent(), path.file_name()) {
        (Some(parent), Some(name)) => place(parent).join(name),
        _ => path,
    }
}
