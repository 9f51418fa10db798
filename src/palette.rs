//! The colours and names by which every view shows a match.

use crate::settings::MAX_COLONIES;

pub type Rgb = [u8; 3];

pub const COLONY_NAMES: [&str; MAX_COLONIES] = ["Ember", "Sky", "Lemon", "Rose", "Cobalt", "Snow", "Teal", "Wine"];

/// Spread in lightness as well as hue, so that they stay apart for colour-blind players.
pub const COLONY_COLOURS: [Rgb; MAX_COLONIES] = [
    [255, 112, 40],
    [84, 196, 255],
    [255, 240, 70],
    [240, 140, 190],
    [84, 96, 255],
    [255, 255, 255],
    [0, 150, 135],
    [200, 20, 70],
];

pub const VOID: Rgb = [26, 22, 20];
pub const EARTH: Rgb = [46, 36, 29];
pub const MOUND: Rgb = [130, 98, 64];
pub const ROCK: Rgb = [84, 82, 84];
pub const FOOD: Rgb = [112, 196, 84];
pub const POINTS: Rgb = [176, 128, 240];

pub fn blend(under: Rgb, over: Rgb, opacity: f32) -> Rgb {
    [0, 1, 2].map(|channel| {
        (f32::from(under[channel]) + (f32::from(over[channel]) - f32::from(under[channel])) * opacity) as u8
    })
}

/// How full a cell looks, from 0 to 1. It goes by area, so a square root.
pub fn fullness(units: u32, cell_max: u32) -> f32 {
    (units as f32 / cell_max.clamp(5, 200) as f32).min(1.0).sqrt()
}
