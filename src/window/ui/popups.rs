//! Notices, and asking for a path where the desktop has no file dialog.

use std::path::PathBuf;

use bevy_egui::egui::{self, Align2, Context, Key, Rect, TextEdit, vec2};

use super::{theme, widgets};
use crate::window::dialogs::Dialog;
use crate::window::viewer::Viewer;

pub fn show(context: &Context, viewport: Rect, viewer: &mut Viewer) {
    typed_path(context, viewer);
    if let Some(notice) = &viewer.desk.notice {
        let area = egui::Area::new("notice".into()).order(egui::Order::Foreground).interactable(false);
        area.pivot(Align2::CENTER_TOP).fixed_pos(viewport.center_top() + vec2(0.0, 56.0)).show(context, |ui| {
            ui.set_max_width((viewport.width() - 40.0).clamp(200.0, 520.0));
            let colour = if notice.is_error { theme::ALARM } else { theme::TEXT };
            widgets::veil()
                .fill(theme::PANEL)
                .stroke((1.0, colour))
                .show(ui, |ui| ui.colored_label(colour, &notice.text));
        });
    }
}

fn typed_path(context: &Context, viewer: &mut Viewer) {
    let Dialog::Typed(errand, typed) = &mut viewer.desk.dialog else { return };
    let (errand, mut chosen, mut cancelled) = (*errand, None, false);
    let modal = egui::Modal::new("path".into()).frame(widgets::dialog_frame(context)).show(context, |ui| {
        ui.heading(errand.title());
        widgets::hint(ui, "This desktop has no file dialog, so type the file's path.");
        ui.add(TextEdit::singleline(typed).desired_width(380.0)).request_focus();
        let path = PathBuf::from(typed.trim());
        let replaces = errand.saves() && path.is_file();
        ui.horizontal(|ui| {
            // Replacing a file takes a click; Enter is too easily pressed.
            let entered = !replaces && ui.input(|input| input.key_pressed(Key::Enter));
            if ui.add(widgets::primary(if replaces { "Replace it" } else { "OK" })).clicked() || entered {
                chosen = Some(path);
            }
            cancelled = ui.button("Cancel").clicked();
        });
    });
    if cancelled || chosen.is_some() || modal.should_close() {
        viewer.desk.dialog = Dialog::Closed;
    }
    if let Some(path) = chosen {
        viewer.run_errand(errand, &path);
    }
}
