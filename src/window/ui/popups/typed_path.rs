//! Asks for a file's path, where the desktop has no file dialog.

use bevy::prelude::{InMut, Local, Res};
use bevy_egui::egui::{Key, Modal, TextEdit, Ui};

use crate::platform::NamedFile;
use crate::window::desktop::dialog::{Dialog, DialogAction};
use crate::window::desktop::files::FileAction;
use crate::window::ui::widgets::{self, Actions};

pub fn show(InMut(ui): InMut<Ui>, dialog: Res<Dialog>, mut typed: Local<Option<String>>, mut actions: Actions) {
    let Dialog::Typed(purpose) = *dialog else {
        *typed = None;
        return;
    };
    let typed = typed.get_or_insert_with(|| purpose.suggested_name().unwrap_or_default().into());
    let mut chosen = None;
    let mut is_cancelled = false;
    let modal = Modal::new("path".into()).frame(widgets::dialog_frame(ui.ctx())).show(ui.ctx(), |ui| {
        ui.heading(purpose.title());
        widgets::hint(ui, "This desktop has no file dialog, so type the file's path.");
        ui.add(TextEdit::singleline(typed).desired_width(380.0)).request_focus();
        let file = NamedFile::at(typed.trim());
        let would_replace = purpose.saves() && file.is_plain_file();
        ui.horizontal(|ui| {
            // Replacing a file takes a click, as Enter is too easily pressed.
            let is_entered = !would_replace && ui.input(|input| input.key_pressed(Key::Enter));
            let confirm = ui.add(widgets::primary(if would_replace { "Replace it" } else { "OK" }));
            if confirm.clicked() || is_entered {
                chosen = Some(file);
            }
            is_cancelled = ui.button("Cancel").clicked();
        });
    });
    if let Some(file) = chosen {
        actions.send(FileAction::Use(purpose, file));
    } else if is_cancelled || modal.should_close() {
        actions.send(DialogAction::Close);
    }
}
