//! The sizes that the minimap, the timeline and the controls beside it agree on.

use bevy_egui::egui::Ui;

pub const PAST_CONTROLS_WIDTH: f32 = 84.0;

/// The height of the row that they share, which grows with the window.
pub fn row_height(ui: &Ui) -> f32 {
    (ui.ctx().content_rect().height() * 0.085).clamp(46.0, 110.0).round()
}
