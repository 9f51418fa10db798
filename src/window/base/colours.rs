//! Colours that the scene and the panels share.

use crate::basics::palette::Rgb;

pub const GOLD: Rgb = [232, 184, 92];
