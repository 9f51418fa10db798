//! Colours that the scene and the panels share.

use crate::basics::palette::Rgb;

pub const GOLD: Rgb = [232, 184, 92];

/// The fog's clouds range between these two.
pub const MIST_DARK: Rgb = [46, 52, 68];
pub const MIST_LIGHT: Rgb = [78, 86, 108];
