//! The stars of a challenge, as text.

use bevy_egui::egui::RichText;

use crate::challenge::Challenge;
use crate::window::ui::theme;

/// The most stars that a challenge gives.
pub const MOST: u8 = 3;

/// A full star for each that was earned, and an empty one for each of the rest.
pub fn earned(stars: u8, size: f32) -> RichText {
    let full = "★".repeat(stars.into());
    let empty = "☆".repeat(MOST.saturating_sub(stars).into());
    let colour = if stars > 0 { theme::ACCENT } else { theme::FAINT };
    RichText::new(full + &empty).size(size).color(colour)
}

/// What it takes to earn one star, two and three.
pub fn targets(challenge: &Challenge) -> String {
    let mut parts = Vec::new();
    for (stars, target) in (1..).zip(challenge.targets) {
        parts.push(format!("{} {}", "★".repeat(stars), challenge.measure.figure(target)));
    }
    parts.join("     ")
}
