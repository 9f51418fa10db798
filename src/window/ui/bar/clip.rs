//! The buttons that take the place of the usual ones while a stretch of the timeline is chosen for a GIF.

use bevy::prelude::{InMut, Res};
use bevy_egui::egui::Ui;

use crate::basics::format::clock;
use crate::window::desktop::clip::{Clip, ClipAction, LONGEST_CLIP};
use crate::window::desktop::dialog::DialogAction;
use crate::window::desktop::purpose::FilePurpose;
use crate::window::ui::widgets::{self, Actions};

pub fn show(InMut(ui): InMut<Ui>, clip: Res<Clip>, mut actions: Actions) {
    let Some(stretch) = clip.stretch() else { return };
    actions.on_click(ui.add(widgets::primary("Save GIF…")), DialogAction::AskForFile(FilePurpose::SaveClip));
    actions.on_click(ui.button("No GIF"), ClipAction::Choose(None));
    ui.label(format!("{} to {}", clock(stretch.start), clock(stretch.end)));
    ui.weak(format!("Drag over the timeline for up to {}.", clock(LONGEST_CLIP)));
}
