//! How far the player has got in the challenge that is on.

use bevy::prelude::{InMut, Res};
use bevy_egui::egui::{ProgressBar, Ui};

use crate::challenge::Challenge;
use crate::window::screens::live::LiveMatch;
use crate::window::ui::common::stars;
use crate::window::ui::widgets;

pub fn show(InMut(ui): InMut<Ui>, live: Option<Res<LiveMatch>>) {
    let Some(live) = live else { return };
    let Some((challenge, result)) = live.challenge_with_result() else { return };
    ui.horizontal(|ui| {
        ui.label(widgets::heading(&challenge.title)).on_hover_text(&challenge.goal);
        widgets::from_the_right(ui, |ui| {
            ui.label(stars::earned(result.stars, 16.0));
        });
    });
    let bar = ProgressBar::new(share_reached(challenge, result.value as f32))
        .desired_height(18.0)
        .corner_radius(3)
        .text(challenge.measure.in_words(result.value));
    ui.add(bar).on_hover_text(&challenge.goal);
    widgets::hint(ui, &stars::targets(challenge));
    if let Some(parts) = challenge.measure.parts(live.game()) {
        widgets::hint(ui, &parts);
    }
}

/// The bar ends at the last target. It starts at 0, or lower if 0 would already earn a star.
fn share_reached(challenge: &Challenge, value: f32) -> f32 {
    let [first, _, last] = challenge.targets.map(|target| target as f32);
    let start = if first > 0.0 { 0.0 } else { 2.0 * first - last };
    (value - start) / (last - start).max(1.0)
}
