//! The first block of a replay: all that it takes to set the match up.

use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::container::Format;
use super::entry::appended;
use super::errors::damaged;
use crate::basics::error::Result;
use crate::basics::grid::{Cell, Size};
use crate::basics::limits::MAX_COLONIES;
use crate::battle::Match;
use crate::map::Map;
use crate::settings::Settings;

/// Settings are limited, because parsed TOML takes many times its size in memory.
const MAX_SETTINGS_BYTES: usize = 64 << 10;
/// The number that stands for a cell of rock in [`Start::ground`].
const ROCK: u32 = 0;

#[derive(Serialize, Deserialize)]
pub struct Start {
    pub seed: u64,
    /// Every setting is stored, as TOML, so that changed defaults and new settings do no harm.
    pub settings: String,
    #[serde(deserialize_with = "one_for_each_colony")]
    pub labels: Vec<String>,
    pub size: Size,
    #[serde(deserialize_with = "one_for_each_colony")]
    pub nests: Vec<Cell>,
    /// Varints for each cell in reading order: [`ROCK`], or else its food plus one and its points.
    pub ground: Vec<u8>,
}

impl Start {
    pub fn read(format: Format, block: &[u8]) -> Result<Self> {
        match format {
            Format::V1 | Format::V2 | Format::V3 => postcard::from_bytes(block).map_err(damaged),
        }
    }

    pub fn of(game: &Match, map: &Map) -> Self {
        Self {
            seed: game.seed(),
            settings: without_comments(&game.settings().to_toml()),
            labels: game.colonies().map(|colony| colony.label.clone()).collect(),
            size: map.size(),
            nests: map.nests.clone(),
            ground: encoded_ground(map),
        }
    }

    /// Reads the settings, and checks that the size and the colonies agree with them.
    pub fn settings(&self) -> Result<Settings> {
        if self.settings.len() > MAX_SETTINGS_BYTES {
            return Err(damaged("its settings are longer than any match needs"));
        }
        let settings = Settings::from_toml(&self.settings).map_err(damaged)?;
        settings.check().map_err(damaged)?;
        let sides = 1..=Size::MAX_SIDE;
        let sides_fit = sides.contains(&self.size.width) && sides.contains(&self.size.height);
        let colonies_fit = self.nests.len() == self.labels.len() && self.nests.len() == settings.colonies as usize;
        if !sides_fit || !colonies_fit {
            return Err(damaged("its map and its colonies don't fit together"));
        }
        Ok(settings)
    }

    /// Reads the map. It trusts the size, so [`settings`](Self::settings) must have passed first.
    pub fn map(&self) -> Result<Map> {
        let mut map = Map::bare(self.size);
        let mut rest = &self.ground[..];
        for cell in self.size.cells() {
            let first = take_number(&mut rest)?;
            if first == ROCK {
                map.rock[cell] = true;
                continue;
            }
            let food = first - 1;
            let points = take_number(&mut rest)?;
            // A bare map takes no memory for as long as nothing is written to it.
            if food > 0 || points > 0 {
                map.stock[cell] = [food, points];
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

fn without_comments(toml: &str) -> String {
    toml.lines().filter(|line| !line.starts_with('#')).flat_map(|line| [line, "\n"]).collect()
}

fn encoded_ground(map: &Map) -> Vec<u8> {
    map.rock.iter().fold(Vec::new(), |ground, (cell, is_rock)| {
        let [food, points] = map.stock[cell];
        if is_rock { appended(ground, &ROCK) } else { appended(ground, &(food + 1, points)) }
    })
}

/// Takes the next number off the front of the encoded ground.
#[inline]
fn take_number(ground: &mut &[u8]) -> Result<u32> {
    let (number, rest) = postcard::take_from_bytes::<u32>(ground).map_err(|_| damaged("its map is incomplete"))?;
    *ground = rest;
    if number > Map::MAX_UNITS + 1 {
        return Err(damaged("a cell of its map holds too much"));
    }
    Ok(number)
}

/// Reads a list, but stops at the first item too many, because a list takes many times its stored size in memory.
fn one_for_each_colony<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    source: D,
) -> std::result::Result<Vec<T>, D::Error> {
    source.deserialize_seq(ShortList { items: Vec::new() })
}

struct ShortList<T> {
    items: Vec<T>,
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for ShortList<T> {
    type Value = Vec<T>;

    fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "at most {MAX_COLONIES} items")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut source: A) -> std::result::Result<Vec<T>, A::Error> {
        while let Some(item) = source.next_element()? {
            if self.items.len() == MAX_COLONIES {
                return Err(de::Error::invalid_length(MAX_COLONIES + 1, &self));
            }
            self.items.push(item);
        }
        Ok(self.items)
    }
}
