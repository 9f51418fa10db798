//! The menus for files and for maps.

use bevy_egui::egui::Ui;

use crate::map::{GivenMap, SHIPPED_MAPS};
use crate::window::dialogs::Errand;
use crate::window::presets::blurb;
use crate::window::viewer::Viewer;

pub fn errand_button(ui: &mut Ui, viewer: &mut Viewer, errand: Errand) {
    if ui.button(format!("{}…", errand.title())).clicked() {
        viewer.desk.dialog.ask(errand);
    }
}

pub fn file(ui: &mut Ui, viewer: &mut Viewer) {
    ui.menu_button("File", |ui| {
        errand_button(ui, viewer, Errand::Open);
        errand_button(ui, viewer, Errand::SaveMap);
        if viewer.show.editor().is_none() {
            replay_buttons(ui, viewer);
            editor_buttons(ui, viewer);
        }
    });
}

pub fn replay_buttons(ui: &mut Ui, viewer: &mut Viewer) {
    // Not before the end, as the match could not be taken up again afterwards.
    if viewer.show.is_live() && viewer.game().is_over() && ui.button("Watch replay").clicked() {
        viewer.rewatch();
    }
    errand_button(ui, viewer, Errand::SaveReplay);
}

pub fn maps(ui: &mut Ui, viewer: &mut Viewer) {
    ui.menu_button("Maps", |ui| {
        if ui.button("From the seed").clicked() {
            viewer.choose_map(None);
        }
        for (name, text) in SHIPPED_MAPS {
            if ui.button(name).on_hover_text(blurb(text)).clicked() {
                let chosen = GivenMap::from_text(name, text).map(|given| viewer.choose_map(Some(given)));
                viewer.complain(chosen);
            }
        }
        ui.separator();
        errand_button(ui, viewer, Errand::Open);
        editor_buttons(ui, viewer);
    });
}

fn editor_buttons(ui: &mut Ui, viewer: &mut Viewer) {
    if viewer.has_unsaved_map() && ui.button("Back to the unsaved map").clicked() {
        viewer.return_to_editor();
    }
    if ui.button("Edit this map").clicked() {
        viewer.edit(viewer.show.map());
    }
}
