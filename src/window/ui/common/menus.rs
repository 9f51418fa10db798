//! The menus and the buttons that several panels have.

use bevy_egui::egui::Ui;

use crate::basics::escape::printable;
use crate::basics::limits::TICKS_PER_SECOND;
use crate::map::{GivenMap, SHIPPED_MAPS};
use crate::platform::NamedFile;
use crate::play::presets::blurb;
use crate::window::base::screen::Restart;
use crate::window::desktop::clip::ClipAction;
use crate::window::desktop::dialog::DialogAction;
use crate::window::desktop::files::FileAction;
use crate::window::desktop::purpose::FilePurpose;
use crate::window::screens::editor::EditorAction;
use crate::window::screens::live::LiveMatch;
use crate::window::screens::next_match::NextMatchAction;
use crate::window::screens::replay::WatchReplay;
use crate::window::screens::shown::{ShownGame, ShownSource};
use crate::window::ui::side_games::SideGames;
use crate::window::ui::widgets::Actions;

const USUAL_CLIP: u32 = 6 * TICKS_PER_SECOND;

pub fn file_button(ui: &mut Ui, purpose: FilePurpose, actions: &mut Actions) {
    actions.on_click(ui.button(format!("{}…", purpose.title())), DialogAction::AskForFile(purpose));
}

pub fn file(ui: &mut Ui, game: &ShownGame, source: &ShownSource, recent_files: &[String], actions: &mut Actions) {
    ui.menu_button("File", |ui| {
        file_button(ui, FilePurpose::Open, actions);
        if !recent_files.is_empty() {
            open_recent(ui, recent_files, actions);
        }
        file_button(ui, FilePurpose::SaveMap, actions);
        file_button(ui, FilePurpose::SavePicture, actions);
        if !source.is_edited() {
            let start = game.tick().saturating_sub(USUAL_CLIP);
            actions.on_click(ui.button("Make a GIF…"), ClipAction::Choose(Some(start..start + USUAL_CLIP)));
            file_button(ui, FilePurpose::SaveCurves, actions);
            replay_buttons(ui, source.live(), actions);
            editor_buttons(ui, game, source, actions);
        }
    });
}

fn open_recent(ui: &mut Ui, recent_files: &[String], actions: &mut Actions) {
    ui.menu_button("Open recent", |ui| {
        for file in recent_files.iter().map(NamedFile::at) {
            let name = printable(&file.short_name(), 60);
            let button = ui.button(name).on_hover_text(file.to_string());
            actions.on_click(button, FileAction::Use(FilePurpose::Open, file));
        }
    });
}

pub fn restart_buttons(ui: &mut Ui, live: Option<&LiveMatch>, actions: &mut Actions) {
    let again = if live.is_some() { "Rematch" } else { "From the start" };
    actions.on_click(ui.button(again).on_hover_text("The same map again (R)"), Restart);
    actions.on_click(ui.button("New map").on_hover_text("A fresh seed (N)"), NextMatchAction::NewMap);
}

pub fn replay_buttons(ui: &mut Ui, live: Option<&LiveMatch>, actions: &mut Actions) {
    // The replay is offered only at the end, as the match could not be taken up again afterwards.
    if live.is_some_and(|live| live.game().is_over()) {
        actions.on_click(ui.button("Watch replay"), WatchReplay::OfLiveMatch);
    }
    file_button(ui, FilePurpose::SaveReplay, actions);
}

pub fn maps(ui: &mut Ui, game: &ShownGame, source: &ShownSource, actions: &mut Actions) {
    ui.menu_button("Maps", |ui| {
        actions.on_click(ui.button("From the seed"), NextMatchAction::PlayMap(None));
        for &(name, text) in SHIPPED_MAPS {
            if ui.button(name).on_hover_text(blurb(text)).clicked() {
                let given = GivenMap::from_text(name, text).expect("the shipped maps are valid");
                actions.send(NextMatchAction::PlayMap(Some(given)));
            }
        }
        ui.separator();
        file_button(ui, FilePurpose::Open, actions);
        editor_buttons(ui, game, source, actions);
    });
}

pub fn side_games(ui: &mut Ui, side_games: &SideGames, actions: &mut Actions) {
    ui.menu_button("Games", |ui| {
        for screen in side_games.iter() {
            if ui.button(screen.game.name).clicked() {
                (screen.open)(actions);
            }
        }
    });
}

fn editor_buttons(ui: &mut Ui, game: &ShownGame, source: &ShownSource, actions: &mut Actions) {
    if source.has_unsaved_map() {
        actions.on_click(ui.button("Back to the unsaved map"), EditorAction::ReturnToUnsavedMap);
    }
    actions.on_click(ui.button("Edit this map"), EditorAction::Open(game.map().clone()));
}
