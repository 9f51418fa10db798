//! Notices, and asking for a path where the desktop has no file dialog.

use bevy::prelude::{InMut, Local, Res};
use bevy_egui::egui::{self, Key, TextEdit, Ui};

use super::widgets::Actions;
use super::{theme, widgets};
use crate::platform::NamedFile;
use crate::window::base::notices::{CurrentNotice, Notice};
use crate::window::desktop::dialog::Dialog;
use crate::window::desktop::dialog::DialogAction;
use crate::window::desktop::files::FileAction;
use crate::window::screens::shown::ShownMatch;

pub fn notice(InMut(ui): InMut<Ui>, current: Res<CurrentNotice>, shown: ShownMatch) {
    let (context, viewport) = (ui.ctx(), ui.clip_rect());
    let session = shown.live().filter(|live| live.playback().is_none()).map(|live| live.session());
    let wait = session.and_then(|session| session.awaited()?.remark(session.game())).map(Notice::info);
    if let Some(notice) = current.get().or(wait.as_ref()) {
        let area = egui::Area::new("notice".into()).order(egui::Order::Foreground).interactable(false);
        // Over the legend, and so clear of the map unless it takes several lines.
        area.fixed_pos(viewport.left_top()).show(context, |ui| {
            let colour = if notice.is_error { theme::ALARM } else { theme::TEXT };
            egui::Frame::new().fill(theme::CARD).inner_margin(egui::Margin::symmetric(10, 6)).show(ui, |ui| {
                ui.set_width((viewport.width() - 20.0).max(200.0));
                ui.colored_label(colour, &notice.text);
            });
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
        let path = NamedFile::at(typed.trim());
        let replaces = purpose.saves() && path.is_plain_file();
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
        Some(path) => actions.send(FileAction::Use(purpose, path)),
        None if cancelled || modal.should_close() => actions.send(DialogAction::Close),
        None => {}
    }
}
