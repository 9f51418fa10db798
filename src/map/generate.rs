//! Makes a map from a seed.

use super::ground::Map;
use super::{even, nests, rock, sowing};
use crate::basics::chance::{Chance, Stream};
use crate::basics::error::Result;
use crate::settings::{Settings, Starts};

/// Anthills farther apart than this can't get in the way of each other's home zones.
const UNCROWDED_CELLS: u32 = 125;

impl Map {
    /// Anthills come first, and rock and resources make room for them, so nothing is searched for.
    pub fn generate(settings: &Settings, seed: u64) -> Self {
        let chance = Chance::new(seed, Stream::Map);
        if settings.starts == Starts::Even {
            return even::generate(settings, &chance);
        }
        let mut map = Self::bare(settings.size());
        map.nests = nests::on_open_ground(settings, &mut chance.fork(0));
        let turns = serving_order(&map, &mut chance.fork(3));
        rock::raise(&mut map, settings, &turns, &mut chance.fork(1));
        sowing::sow(&mut map, settings, &turns, &mut chance.fork(2));
        map
    }

    /// Places the anthills on a map whose file names none. Nothing else on it is changed.
    pub fn with_anthills(&self, settings: &Settings, seed: u64) -> Result<Self> {
        let nests = nests::on_given_ground(self, settings, &mut Chance::new(seed, Stream::Map))?;
        Ok(Self { nests, ..self.clone() })
    }
}

/// The order in which the colonies are served. Where they crowd each other it decides who gets the
/// better ground, so it is drawn. Roomy maps of the default size keep the order that they were released with.
fn serving_order(map: &Map, chance: &mut Chance) -> Vec<usize> {
    let mut turns: Vec<usize> = (0..map.nests.len()).collect();
    let is_crowded =
        |&colony: &usize| map.nests[..colony].iter().any(|nest| nest.within(UNCROWDED_CELLS, map.nests[colony]));
    if map.size() != Settings::default().size() || turns.iter().any(is_crowded) {
        chance.shuffle(&mut turns);
    }
    turns
}
