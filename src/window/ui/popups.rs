//! Notices, and asking for a path where the desktop has no file dialog.

use std::path::PathBuf;

use bevy::prelude::{InMut, Local, Res};
use bevy_egui::egui::{self, Align2, Key, TextEdit, Ui, vec2};

use super::widgets::Actions;
use super::{theme, widgets};
use crate::window::base::actions::PlayerAction;
use crate::window::base::notices::CurrentNotice;
use crate::window::desktop::dialog::Dialog;

pub fn notice(InMut(ui): InMut<Ui>, current: Res<CurrentNotice>) {
    let (context, viewport) = (ui.ctx(), ui.clip_rect());
    if let Some(notice) = current.get() {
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

pub fn typed_path(InMut(ui): InMut<Ui>, dialog: Res<Dialog>, mut typed: Local<Option<String>>, mut actions: Actions) {
    let Dialog::Typed(purpose) = *dialog else {
        *typed = None;
        return;
    };
    let typed = typed.get_or_insert_with(|| purpose.suggested_name().unwrap_or_default().into());
    let (context, mut chosen, mut cancelled) = (ui.ctx(), None, false);
    let modal = egui::Modal::new("path".into()).frame(widgets::dialog_frame(context)).show(context, |ui| {
        ui.heading(purpose.title());
        widgets::hint(ui, "This desktop has no file dialog, so type the file's path.");
        ui.add(TextEdit::singleline(typed).desired_width(380.0)).request_focus();
        let path = PathBuf::from(typed.trim());
        let replaces = purpose.saves() && path.is_file();
        ui.horizontal(|ui| {
            // Replacing a file takes a click; Enter is too easily pressed.
            let entered = !replaces && ui.input(|input| input.key_pressed(Key::Enter));
            if ui.add(widgets::primary(if replaces { "Replace it" } else { "OK" })).clicked() || entered {
                chosen = Some(path);
            }
            cancelled = ui.button("Cancel").clicked();
        });
    });
    match chosen {
        Some(path) => actions.send(PlayerAction::UseFile(purpose, path)),
        None if cancelled || modal.should_close() => actions.send(PlayerAction::CancelDialog),
        None => {}
    }
}
