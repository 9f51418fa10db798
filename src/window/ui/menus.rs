//! The menus and the buttons that several panels have.

use std::path::Path;
use std::sync::Arc;

use bevy_egui::egui::Ui;

use super::widgets::Actions;
use crate::chance;
use crate::escape::printable;
use crate::hunt::Hunt;
use crate::map::{GivenMap, SHIPPED_MAPS};
use crate::presets::blurb;
use crate::settings::TICKS_PER_SECOND;
use crate::simon::{Options, Perks, USUAL_PLAYERS, USUAL_ROUNDS};
use crate::window::base::actions::PlayerAction;
use crate::window::base::choices::FileAction;
use crate::window::screens::shown::ShownMatch;

const USUAL_CLIP: u32 = 6 * TICKS_PER_SECOND;

pub fn file_button(ui: &mut Ui, purpose: FileAction, actions: &mut Actions) {
    actions.on_click(ui.button(format!("{}…", purpose.title())), PlayerAction::AskForFile(purpose));
}

pub fn file(ui: &mut Ui, shown: &ShownMatch, recent: &[String], actions: &mut Actions) {
    ui.menu_button("File", |ui| {
        file_button(ui, FileAction::Open, actions);
        if !recent.is_empty() {
            ui.menu_button("Open recent", |ui| {
                for path in recent.iter().map(Path::new) {
                    let name = printable(&path.file_name().unwrap_or_default().to_string_lossy(), 60);
                    let button = ui.button(name).on_hover_text(path.to_string_lossy());
                    actions.on_click(button, PlayerAction::UseFile(FileAction::Open, path.into()));
                }
            });
        }
        file_button(ui, FileAction::SaveMap, actions);
        file_button(ui, FileAction::SavePicture, actions);
        if !shown.is_edited() {
            let start = shown.game().tick().saturating_sub(USUAL_CLIP);
            actions.on_click(ui.button("Make a GIF…"), PlayerAction::ChooseClip(Some(start..start + USUAL_CLIP)));
            file_button(ui, FileAction::SaveCurves, actions);
            replay_buttons(ui, shown, actions);
            editor_buttons(ui, shown, actions);
        }
    });
}

pub fn restart_buttons(ui: &mut Ui, shown: &ShownMatch, actions: &mut Actions) {
    let again = if shown.live().is_some() { "Rematch" } else { "From the start" };
    actions.on_click(ui.button(again).on_hover_text("The same map again (R)"), PlayerAction::Restart);
    actions.on_click(ui.button("New map").on_hover_text("A fresh seed (N)"), PlayerAction::NewMap);
}

pub fn replay_buttons(ui: &mut Ui, shown: &ShownMatch, actions: &mut Actions) {
    // Not before the end, as the match could not be taken up again afterwards.
    if shown.live().is_some() && shown.game().is_over() {
        actions.on_click(ui.button("Watch replay"), PlayerAction::Rewatch);
    }
    file_button(ui, FileAction::SaveReplay, actions);
}

pub fn maps(ui: &mut Ui, shown: &ShownMatch, actions: &mut Actions) {
    ui.menu_button("Maps", |ui| {
        actions.on_click(ui.button("From the seed"), PlayerAction::PlayMap(None));
        for &(name, text) in SHIPPED_MAPS {
            if ui.button(name).on_hover_text(blurb(text)).clicked() {
                let given = GivenMap::from_text(name, text).expect("the shipped maps are valid");
                actions.send(PlayerAction::PlayMap(Some(given)));
            }
        }
        ui.separator();
        file_button(ui, FileAction::Open, actions);
        editor_buttons(ui, shown, actions);
    });
}

pub fn games(ui: &mut Ui, actions: &mut Actions) {
    ui.menu_button("Games", |ui| {
        actions.on_click(ui.button("Challenges"), PlayerAction::ShowChallenges);
        if ui.button("Treasure hunt").clicked() {
            let hunt =
                Hunt::from_text(include_str!("../../../assets/hunts/valley.txt")).expect("the shipped hunt is valid");
            actions.send(PlayerAction::OpenHunt("The valley".into(), Arc::new(hunt)));
        }
        if ui.button("Simon").clicked() {
            let options =
                Options { seed: chance::draw_seed(), players: USUAL_PLAYERS, rounds: USUAL_ROUNDS, perks: Perks::None };
            actions.send(PlayerAction::OpenSimon { options, joined: false });
        }
    });
}

fn editor_buttons(ui: &mut Ui, shown: &ShownMatch, actions: &mut Actions) {
    if shown.has_unsaved_map() {
        actions.on_click(ui.button("Back to the unsaved map"), PlayerAction::ReturnToEditor);
    }
    actions.on_click(ui.button("Edit this map"), PlayerAction::Edit(shown.map().clone()));
}
