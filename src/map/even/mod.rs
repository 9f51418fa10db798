//! Even maps: every colony has the same rock, food and points at about the same walking distances.
//!
//! A plan comes first, in which each colony's land is a turned copy of its neighbour's. Steps go along
//! the grid, so its landmarks are then nudged until the walks between them are equal, and the ground
//! is bent to follow.

mod geometry;
mod heaps;
mod outline;
mod rock;
#[cfg(test)]
mod tests;
mod varied;
mod wheel;

use super::ground::Map;
use super::sowing;
use crate::basics::chance::Chance;
use crate::settings::{Layout, Plan, Settings};

pub fn generate(settings: &Settings, chance: &Chance) -> Map {
    let outline = match settings.plan {
        Plan::Wheel => wheel::outline(settings, &mut chance.fork(0)),
        Plan::Varied => varied::outline(settings, &mut chance.fork(0)),
    };
    let mut map = Map::bare(settings.size());
    map.nests = outline.nests.clone();
    chance.fork(3).shuffle(&mut map.nests);
    // A lone colony gets one anthill of a map for two.
    map.nests.truncate(settings.colonies as usize);
    rock::raise(&mut map, settings, &outline, &mut chance.fork(1));
    match settings.layout {
        Layout::Zones => heaps::pile(&mut map, settings, &outline.heaps, &mut chance.fork(2)),
        Layout::Scattered => {
            let turns: Vec<usize> = (0..map.nests.len()).collect();
            sowing::sow(&mut map, settings, &turns, &mut chance.fork(2));
        }
    }
    map
}
