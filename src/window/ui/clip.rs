//! Choosing a stretch of the timeline for a GIF, and watching it being made.

use bevy::prelude::{InMut, Res};
use bevy_egui::egui::{self, Align2, Color32, ProgressBar, Ui, vec2};

use super::widgets::{self, Actions};
use crate::basics::format::clock;
use crate::window::desktop::clip::ClipAction;
use crate::window::desktop::clip::{Clip, LONGEST_CLIP};
use crate::window::desktop::dialog::DialogAction;
use crate::window::desktop::purpose::FilePurpose;

pub fn controls(InMut(ui): InMut<Ui>, clip: Res<Clip>, mut actions: Actions) {
    let Some(stretch) = clip.stretch() else { return };
    actions.on_click(ui.add(widgets::primary("Save GIF…")), DialogAction::AskForFile(FilePurpose::SaveClip));
    actions.on_click(ui.button("No GIF"), ClipAction::Choose(None));
    ui.label(format!("{} to {}", clock(stretch.start), clock(stretch.end)));
    ui.weak(format!("Drag over the timeline for up to {}.", clock(LONGEST_CLIP)));
}

/// Modal, as nothing may move the match meanwhile, and clear of the map, which is being filmed.
pub fn progress(InMut(ui): InMut<Ui>, clip: Res<Clip>, mut actions: Actions) {
    let Some(progress) = clip.progress() else { return };
    let area = egui::Modal::default_area("clip".into()).anchor(Align2::RIGHT_CENTER, vec2(-20.0, 0.0));
    let modal = egui::Modal::new("clip".into()).area(area).backdrop_color(Color32::TRANSPARENT);
    let is_cancelled = modal.frame(widgets::dialog_frame(ui.ctx())).show(ui.ctx(), |ui| {
        ui.heading("Making the GIF");
        ui.add(ProgressBar::new(progress).desired_width(240.0).show_percentage());
        ui.button("Cancel").clicked() || ui.input(|input| input.key_pressed(egui::Key::Escape))
    });
    if is_cancelled.inner {
        actions.send(ClipAction::Choose(None));
    }
}
