//! The command that repeats the match on screen.

use bevy::prelude::{InMut, MessageWriter, Res};
use bevy_egui::egui::{Align, Label, Layout, RichText, Ui};

use super::widgets;
use crate::basics::escape::{printable, shell_word};
use crate::platform::program_name;
use crate::window::base::notices::Notice;
use crate::window::screens::live::LastSetup;
use crate::window::screens::shown::ShownMatch;

pub fn show(InMut(ui): InMut<Ui>, shown: ShownMatch, last: Res<LastSetup>, mut notices: MessageWriter<Notice>) {
    let file = shown.replay().and_then(|watched| watched.replay().origin.as_ref());
    let of_file = file.map(|path| format!("{} replay {}", program_name(), shell_word(&path.to_string())));
    let Some(command) = of_file.as_ref().or(last.command.as_ref()) else {
        return widgets::hint(ui, "Save this map and open it, for a command that repeats the match.");
    };
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.small_button("Copy").on_hover_text("Copy the command that repeats this match, as it began").clicked()
            {
                ui.ctx().copy_text(command.clone());
                notices.write(Notice::info("The command is copied."));
            }
            // The program's folder would leave no room for the rest.
            let options = command.strip_prefix(&program_name()).unwrap_or(command);
            let text = RichText::new(format!("myrmex{}", printable(options, 1000))).small().weak();
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(text).truncate()));
        });
    });
}
