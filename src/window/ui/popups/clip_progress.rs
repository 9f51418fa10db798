//! How far the making of a GIF has got.

use bevy::prelude::{InMut, Res};
use bevy_egui::egui::{Align2, Color32, Key, Modal, ProgressBar, Ui, vec2};

use crate::window::desktop::clip::{Clip, ClipAction};
use crate::window::ui::widgets::{self, Actions};

/// The dialog is modal, as nothing may move the match meanwhile. It keeps clear of the map, which is being filmed.
pub fn show(InMut(ui): InMut<Ui>, clip: Res<Clip>, mut actions: Actions) {
    let Some(progress) = clip.progress() else { return };
    let area = Modal::default_area("clip".into()).anchor(Align2::RIGHT_CENTER, vec2(-20.0, 0.0));
    let modal = Modal::new("clip".into()).area(area).backdrop_color(Color32::TRANSPARENT);
    modal.frame(widgets::dialog_frame(ui.ctx())).show(ui.ctx(), |ui| {
        ui.heading("Making the GIF");
        ui.add(ProgressBar::new(progress).desired_width(240.0).show_percentage());
        if ui.button("Cancel").clicked() || ui.input(|input| input.key_pressed(Key::Escape)) {
            actions.send(ClipAction::Choose(None));
        }
    });
}
