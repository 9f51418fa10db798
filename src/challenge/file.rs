//! Challenge files.

use std::sync::Arc;

use serde::Deserialize;
use sha2::{Digest, Sha256};
use toml::Spanned;

use super::goal::Challenge;
use super::measure::{Measure, SEAT};
use super::{left_out, solution};
use crate::basics::error::{Error, Result};
use crate::basics::escape::{printable, quoted};
use crate::basics::text;
use crate::basics::text::at_line;
use crate::brains::{BrainSpec, Roster};
use crate::map::{GivenMap, Resource, SHIPPED_MAPS, Sketch, Stroke};
use crate::platform::NamedFile;
use crate::play::presets::ARENA;
use crate::play::setup::Setup;

const VERSION: u32 = 1;
const FILE_LIMIT_MIB: u64 = 1;

/// Read first, as a newer file may hold anything else.
#[derive(Deserialize)]
struct Versioned {
    version: Spanned<u32>,
}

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

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct WrittenMap {
    file: Option<Spanned<String>>,
    size: Option<Spanned<[u32; 2]>>,
    anthills: Vec<Spanned<[u16; 2]>>,
    rock: Vec<Spanned<Stroke>>,
    food: Vec<Spanned<Stroke>>,
    points: Vec<Spanned<Stroke>>,
}

impl Challenge {
    pub(super) fn from_file(file: &NamedFile, roster: &Roster) -> Result<Self> {
        let text = file.text(FILE_LIMIT_MIB)?;
        let read = |text: &str| Self::from_text(&file.to_string(), text, file, roster);
        text::read_toml(&text, read).map_err(|error| error.at(file))
    }

    /// A map file is looked for beside `origin`.
    pub(super) fn from_text(name: &str, text: &str, origin: &NamedFile, roster: &Roster) -> Result<Self> {
        let Versioned { version } = parse(text)?;
        if *version.get_ref() != VERSION {
            let newer = format!("this Myrmex reads challenges of version {VERSION}, not {}", version.get_ref());
            return Err(at_line(text, version.span())(Error::bad_input(newer)));
        }
        let written: Written = parse(text)?;
        if !written.stars.get_ref().is_sorted() {
            let falling = Error::bad_input("`stars` must rise: what it takes for one, two and three");
            return Err(at_line(text, written.stars.span())(falling));
        }
        let setup = written.setup(name, text, origin, roster)?;
        let map = setup.map().map_err(at_line(text, written.settings.as_ref().map_or(0..0, Spanned::span)))?;
        let mut reader = solution::Reader::new(map.nests[SEAT]);
        let mut solution = Vec::new();
        let mut left_out = left_out::surplus_numbers(text);
        for line in &written.solution {
            let step = reader.read(line.get_ref()).map_err(at_line(text, line.span()))?;
            if let Some(why) = left_out::idle_step(step, &setup.settings) {
                left_out.push(left_out::remark(text, line.span().start, &format!("{} {why}", quoted(line.get_ref()))));
            }
            solution.push(step);
        }
        // Released versions hashed the text with its strings made plain, and best results are kept under that hash.
        let digest = Sha256::new().chain_update(text::all_plain(text).trim()).chain_update(map.to_text()).finalize();
        Ok(Self {
            name: name.to_owned(),
            key: digest[..8].iter().map(|byte| format!("{byte:02x}")).collect(),
            title: words(text, &written.title, 60)?,
            goal: words(text, &written.goal, 200)?,
            hint: written.hint.as_ref().map_or(Ok(String::new()), |hint| words(text, hint, 400))?,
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
    fn setup(&self, name: &str, text: &str, origin: &NamedFile, roster: &Roster) -> Result<Setup> {
        let mut setup = Setup::of_preset(ARENA, self.seed, roster);
        setup.settings = setup.settings.with_part_of(text, "settings")?;
        if let Some(map) = &self.map {
            let given = match (&map.get_ref().file, &map.get_ref().size) {
                (Some(file), None) if !map.get_ref().has_strokes() => {
                    open_map(file.get_ref(), origin).map_err(at_line(text, file.span()))?
                }
                (None, Some(size)) => {
                    let map = Arc::new(map.get_ref().drawn(size, self.seed, text)?.into_map());
                    GivenMap { name: format!("the map of {name}"), map }
                }
                _ => {
                    let either = Error::bad_input("`[map]` takes either a `file`, or a `size` and what is drawn on it");
                    return Err(at_line(text, map.span())(either));
                }
            };
            setup.given_map = Some(given);
        }
        if let Some(brains) = self.brains.as_ref().filter(|brains| !brains.get_ref().is_empty()) {
            let read = |brain: &Spanned<String>| {
                BrainSpec::built_in(brain.get_ref(), roster).map_err(at_line(text, brain.span()))
            };
            setup.brains = brains.get_ref().iter().map(read).collect::<Result<_>>()?;
            setup.check_seats().map_err(at_line(text, brains.span()))?;
        }
        Ok(setup)
    }
}

impl WrittenMap {
    fn has_strokes(&self) -> bool {
        self.anthills.len() + self.rock.len() + self.food.len() + self.points.len() > 0
    }

    fn drawn(&self, size: &Spanned<[u32; 2]>, seed: u64, text: &str) -> Result<Sketch> {
        let mut sketch = Sketch::new(*size.get_ref(), seed).map_err(at_line(text, size.span()))?;
        for (strokes, resource) in
            [(&self.rock, None), (&self.food, Some(Resource::Food)), (&self.points, Some(Resource::Points))]
        {
            for stroke in strokes {
                sketch.draw(stroke.get_ref(), resource).map_err(at_line(text, stroke.span()))?;
            }
        }
        for anthill in &self.anthills {
            sketch.put_anthill(*anthill.get_ref()).map_err(at_line(text, anthill.span()))?;
        }
        Ok(sketch)
    }
}

fn open_map(name: &str, origin: &NamedFile) -> Result<GivenMap> {
    let file = origin.beside(name);
    match SHIPPED_MAPS.iter().copied().find(|&(shipped, _)| shipped == name) {
        _ if file.is_plain_file() => GivenMap::open(&file),
        Some((name, text)) => GivenMap::from_text(name, text),
        None => Err(file.cannot_read("there is no such map file")),
    }
}

fn parse<T: serde::de::DeserializeOwned>(text: &str) -> Result<T> {
    toml::from_str(text).map_err(|error| match error.span().filter(|span| span.end > 0) {
        Some(_) => {
            let (line, cause) = text::toml_mistake(text, &error);
            Error::bad_input(format!("{line}: {cause}"))
        }
        None => Error::bad_input(format!("this is not a whole challenge: {}", error.message())),
    })
}

fn words(text: &str, written: &Spanned<String>, most: usize) -> Result<String> {
    let joined = Vec::from_iter(written.get_ref().split_whitespace()).join(" ");
    if !(1..=most).contains(&joined.chars().count()) {
        return Err(at_line(text, written.span())(Error::bad_input(format!("this takes 1 to {most} characters"))));
    }
    Ok(printable(&joined, usize::MAX))
}
