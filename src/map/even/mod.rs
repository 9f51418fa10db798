//! Even maps: every colony has the same rock, food and points at about the same walking distances.
//!
//! A plan with the symmetry of a wheel comes first. Steps go along the grid, so its landmarks are
//! then nudged until the walks between them are equal, and the ground is bent to follow.

mod heaps;
mod landmarks;
mod rock;
#[cfg(test)]
mod tests;

use super::{Map, resources};
use crate::chance::Chance;
use crate::settings::{Layout, Settings};
use landmarks::Landmarks;

pub fn generate(settings: &Settings, chance: &Chance) -> Map {
    let landmarks = Landmarks::new(settings, &mut chance.fork(0));
    let mut map = Map::bare(settings.size());
    map.nests = landmarks.nests();
    chance.fork(3).shuffle(&mut map.nests);
    map.nests.truncate(settings.colonies as usize);
    let heaps = heaps::plan(settings, &landmarks);
    rock::raise(&mut map, settings, &landmarks, &heaps, &mut chance.fork(1));
    match settings.layout {
        Layout::Zones => heaps::pile(&mut map, settings, &heaps, &mut chance.fork(2)),
        Layout::Scattered => {
            let turns = Vec::from_iter(0..map.nests.len());
            resources::sow(&mut map, settings, &turns, &mut chance.fork(2));
        }
    }
    map
}
