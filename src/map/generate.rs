//! Makes a map from a seed.

use super::{Map, nests, resources, rock};
use crate::chance::{Chance, Stream};
use crate::error::Result;
use crate::settings::Settings;

impl Map {
    /// Anthills come first, and rock and resources make room for them, so nothing is searched for.
    pub fn generate(settings: &Settings, seed: u64) -> Self {
        let chance = Chance::new(seed, Stream::Map);
        let mut map = Self::bare(settings.size());
        map.nests = nests::on_open_ground(settings, &mut chance.fork(0));
        rock::raise(&mut map, settings, &mut chance.fork(1));
        resources::sow(&mut map, settings, &mut chance.fork(2));
        map
    }

    /// For a map file that names no anthills. Nothing else on it is changed.
    pub fn with_anthills(&self, settings: &Settings, seed: u64) -> Result<Self> {
        let nests = nests::on_given_ground(self, settings, &mut Chance::new(seed, Stream::Map))?;
        Ok(Self { nests, ..self.clone() })
    }
}
