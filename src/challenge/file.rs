//! Reads a challenge from its TOML file.

use std::ops::Range;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};
use toml::Spanned;

use super::goal::Challenge;
use super::map_table::{self, WrittenMap};
use super::measure::{Measure, SEAT};
use super::{left_out, solution};
use crate::basics::error::{Error, Result};
use crate::basics::escape::{printable, quoted};
use crate::basics::text::{self, at_line};
use crate::brains::{BrainSpec, Roster};
use crate::map::Map;
use crate::platform::NamedFile;
use crate::play::presets::ARENA;
use crate::play::setup::Setup;

const VERSION: u32 = 1;
const FILE_LIMIT_MIB: u64 = 1;
const TITLE_CHARACTERS: usize = 60;
const GOAL_CHARACTERS: usize = 200;
const HINT_CHARACTERS: usize = 400;

/// The version is read first, as the rest of a newer file may hold anything.
#[derive(Deserialize)]
struct Versioned {
    version: Spanned<u32>,
}

/// A challenge as its file has it. Each value keeps its place in the text, so that an error can name its line.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    #[serde(rename = "version")]
    _version: u32,
    title: Spanned<String>,
    goal: Spanned<String>,
    hint: Option<Spanned<String>>,
    #[serde(default)]
    measure: Measure,
    stars: Spanned<[i64; 3]>,
    #[serde(default)]
    seed: u64,
    brains: Option<Spanned<Vec<Spanned<String>>>>,
    #[serde(default)]
    fog: bool,
    #[serde(default)]
    solution: Vec<Spanned<String>>,
    settings: Option<Spanned<toml::Table>>,
    map: Option<Spanned<WrittenMap>>,
}

impl Challenge {
    pub(super) fn from_file(file: &NamedFile, roster: &Roster) -> Result<Self> {
        let text = file.text(FILE_LIMIT_MIB)?;
        let read = |text: &str| Self::from_text(&file.to_string(), text, file, roster);
        text::read_toml(&text, read).map_err(|error| error.at(file))
    }

    /// A map file is looked for beside `origin`.
    pub(super) fn from_text(name: &str, text: &str, origin: &NamedFile, roster: &Roster) -> Result<Self> {
        check_version(text)?;
        let written: Written = parse(text)?;
        if !written.stars.get_ref().is_sorted() {
            let why = "`stars` must rise: what it takes for one, two and three";
            return Err(mistake_at(text, written.stars.span(), why));
        }
        let setup = written.setup(name, text, origin, roster)?;
        let span_of_settings = written.settings.as_ref().map_or(0..0, Spanned::span);
        let map = setup.map().map_err(at_line(text, span_of_settings))?;

        let mut reader = solution::Reader::new(map.nests[SEAT]);
        let mut solution = Vec::new();
        let mut left_out = left_out::surplus_numbers(text);
        for line in &written.solution {
            let timed = reader.read(line.get_ref()).map_err(at_line(text, line.span()))?;
            if let Some(why) = left_out::why_idle(timed.tick, timed.command, &setup.settings) {
                let what = format!("{} {why}", quoted(line.get_ref()));
                left_out.push(left_out::remark(text, line.span().start, &what));
            }
            solution.push(timed);
        }

        Ok(Self {
            name: name.to_owned(),
            key: key_of(text, &map),
            former_key: None,
            title: one_line(text, &written.title, TITLE_CHARACTERS)?,
            goal: one_line(text, &written.goal, GOAL_CHARACTERS)?,
            hint: match &written.hint {
                Some(hint) => one_line(text, hint, HINT_CHARACTERS)?,
                None => String::new(),
            },
            measure: written.measure,
            targets: *written.stars.get_ref(),
            fog: written.fog,
            solution,
            left_out,
            setup,
        })
    }
}

impl Written {
    /// Whatever the file leaves out is as in the arena.
    fn setup(&self, name: &str, text: &str, origin: &NamedFile, roster: &Roster) -> Result<Setup> {
        let mut setup = Setup::of_preset(ARENA, self.seed, roster);
        setup.settings = setup.settings.with_part_of(text, "settings")?;
        if let Some(table) = &self.map {
            setup.given_map = Some(map_table::read(table, name, self.seed, text, origin)?);
        }
        if let Some(brains) = &self.brains
            && !brains.get_ref().is_empty()
        {
            setup.brains.clear();
            for brain in brains.get_ref() {
                let spec = BrainSpec::built_in(brain.get_ref(), roster).map_err(at_line(text, brain.span()))?;
                setup.brains.push(spec);
            }
            setup.check_seats().map_err(at_line(text, brains.span()))?;
        }
        Ok(setup)
    }
}

fn check_version(text: &str) -> Result<()> {
    let Versioned { version } = parse(text)?;
    if *version.get_ref() != VERSION {
        let why = format!("this Myrmex reads challenges of version {VERSION}, not {}", version.get_ref());
        return Err(mistake_at(text, version.span(), &why));
    }
    Ok(())
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    toml::from_str(text).map_err(|error| {
        // A missing key is on no line, and so has an empty span at the very start.
        let has_line = error.span().is_some_and(|span| span.end > 0);
        if has_line {
            let text::TomlMistake { line, cause } = text::toml_mistake(text, &error);
            Error::bad_input(format!("{line}: {cause}"))
        } else {
            Error::bad_input(format!("this is not a whole challenge: {}", error.message()))
        }
    })
}

/// Players' best results are kept under this hash, so it must stay as released versions made it: of the text with its
/// strings made plain, and of the map.
fn key_of(text: &str, map: &Map) -> String {
    let digest = Sha256::new().chain_update(text::all_plain(text).trim()).chain_update(map.to_text()).finalize();
    digest[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Joins the words of `written` into one line that is safe to print.
fn one_line(text: &str, written: &Spanned<String>, most_characters: usize) -> Result<String> {
    let line = Vec::from_iter(written.get_ref().split_whitespace()).join(" ");
    if line.is_empty() || line.chars().count() > most_characters {
        return Err(mistake_at(text, written.span(), &format!("this takes 1 to {most_characters} characters")));
    }
    Ok(printable(&line, usize::MAX))
}

fn mistake_at(text: &str, span: Range<usize>, why: &str) -> Error {
    let name_its_line = at_line(text, span);
    name_its_line(Error::bad_input(why))
}
