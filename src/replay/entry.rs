//! What the blocks of a replay hold, in the order in which it happened.

use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::container::Format;
use super::damaged;
use crate::basics::error::Result;
use crate::basics::grid::{Cell, Size};
use crate::basics::limits::MAX_COLONIES;
use crate::battle::{AntId, Flags, Fuel, Intervention, Match};
use crate::map::Map;
use crate::settings::Settings;

/// Parsed TOML takes many times its size in memory.
const MAX_SETTINGS_BYTES: usize = 64 << 10;

/// Stored as postcard, which numbers the variants: new ones go at the end.
#[derive(Serialize, Deserialize)]
pub enum ReplayEntry {
    /// A byte for each living ant; see [`moves`](super::moves).
    Tick(Vec<u8>),
    /// These two belong to the tick that follows.
    Note(AntId, String),
    Failure(usize, String),
    Intervention(Intervention),
    Checksum(u64),
    End,
    /// From format 2. A colony's flags, as its queen moves them on the tick that follows.
    Flags(usize, Flags),
    /// From format 2. What a sandboxed colony has used, with the tick that follows.
    Fuel(usize, Fuel),
}

impl ReplayEntry {
    /// The first entry of `bytes`, and what follows it.
    pub fn take(format: Format, bytes: &[u8]) -> postcard::Result<(Self, &[u8])> {
        match (format, postcard::take_from_bytes(bytes)?) {
            (Format::V1, (Self::Flags(..) | Self::Fuel(..), _)) => Err(postcard::Error::DeserializeBadEnum),
            (Format::V1 | Format::V2 | Format::V3, taken) => Ok(taken),
        }
    }
}

/// The first block.
#[derive(Serialize, Deserialize)]
pub struct Start {
    pub seed: u64,
    /// All of them as TOML, so that changed defaults and new settings do no harm.
    pub settings: String,
    #[serde(deserialize_with = "one_for_each_colony")]
    pub labels: Vec<String>,
    pub size: Size,
    #[serde(deserialize_with = "one_for_each_colony")]
    pub nests: Vec<Cell>,
    /// For each cell in reading order, as varints: 0 for rock, or else its food plus one and its points.
    pub ground: Vec<u8>,
}

/// Stops at the first item too many, because a list takes many times its stored size in memory.
fn one_for_each_colony<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    source: D,
) -> std::result::Result<Vec<T>, D::Error> {
    struct Few<T>(Vec<T>);
    impl<'de, T: Deserialize<'de>> Visitor<'de> for Few<T> {
        type Value = Vec<T>;

        fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
            write!(out, "at most {MAX_COLONIES} items")
        }

        fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> std::result::Result<Vec<T>, A::Error> {
            while let Some(item) = items.next_element()? {
                if self.0.len() == MAX_COLONIES {
                    return Err(de::Error::invalid_length(MAX_COLONIES + 1, &self));
                }
                self.0.push(item);
            }
            Ok(self.0)
        }
    }
    source.deserialize_seq(Few(Vec::new()))
}

impl Start {
    pub fn read(format: Format, block: &[u8]) -> Result<Self> {
        match format {
            Format::V1 | Format::V2 | Format::V3 => postcard::from_bytes(block).map_err(damaged),
        }
    }

    pub fn of(game: &Match, map: &Map) -> Self {
        let ground = map.rock.iter().fold(Vec::new(), |ground, (cell, is_rock)| match map.stock[cell] {
            _ if is_rock => appended(ground, &0_u32),
            [food, points] => appended(ground, &(food + 1, points)),
        });
        let toml = game.settings().to_toml();
        Self {
            seed: game.seed(),
            settings: toml.lines().filter(|line| !line.starts_with('#')).flat_map(|line| [line, "\n"]).collect(),
            labels: game.colonies().map(|colony| colony.label.clone()).collect(),
            size: map.size(),
            nests: map.nests.clone(),
            ground,
        }
    }

    pub fn settings(&self) -> Result<Settings> {
        if self.settings.len() > MAX_SETTINGS_BYTES {
            return Err(damaged("its settings are longer than any match needs"));
        }
        let settings = Settings::from_toml(&self.settings)
            .and_then(|settings| settings.check().map(|()| settings))
            .map_err(damaged)?;
        let colonies = self.nests.len();
        let sides_fit = [self.size.width, self.size.height].iter().all(|side| (1..=Size::MAX_SIDE).contains(side));
        if !sides_fit || colonies != self.labels.len() || colonies != settings.colonies as usize {
            return Err(damaged("its map and its colonies don't fit together"));
        }
        Ok(settings)
    }

    /// Only after [`settings`](Self::settings) has passed.
    pub fn map(&self) -> Result<Map> {
        let (mut map, mut rest) = (Map::bare(self.size), &self.ground[..]);
        let mut number = || {
            let (number, after) =
                postcard::take_from_bytes::<u32>(rest).map_err(|_| damaged("its map is incomplete"))?;
            rest = after;
            if number <= Map::MAX_UNITS + 1 { Ok(number) } else { Err(damaged("a cell of its map holds too much")) }
        };
        for cell in self.size.cells() {
            match number()?.checked_sub(1) {
                None => map.rock[cell] = true,
                Some(food) => match [food, number()?] {
                    // Left untouched, a bare map takes no memory.
                    [0, 0] => {}
                    stock => map.stock[cell] = stock,
                },
            }
        }
        for &nest in &self.nests {
            if !self.size.contains(nest) || map.rock[nest] || map.nests.contains(&nest) {
                return Err(damaged("an anthill is where none can be"));
            }
            map.nests.push(nest);
        }
        Ok(map)
    }
}

pub fn appended(bytes: Vec<u8>, value: &impl Serialize) -> Vec<u8> {
    postcard::to_extend(value, bytes).expect("memory takes any of our values")
}
