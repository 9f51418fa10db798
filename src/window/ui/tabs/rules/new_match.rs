//! The seed, the presets and the maps that a new match can start from.

use bevy_egui::egui::{Key, TextEdit, Ui};

use crate::basics::chance;
use crate::play::presets::PRESETS;
use crate::window::desktop::purpose::FilePurpose;
use crate::window::screens::next_match::{NextMatch, NextMatchAction};
use crate::window::screens::shown::{ShownGame, ShownSource};
use crate::window::ui::common::menus;
use crate::window::ui::theme;
use crate::window::ui::widgets::{self, Actions};

pub fn show(ui: &mut Ui, next: &NextMatch, game: &ShownGame, source: &ShownSource, actions: &mut Actions) {
    ui.horizontal(|ui| seed_and_start(ui, next.seed_text(), actions));
    ui.horizontal_wrapped(|ui| {
        presets_menu(ui, actions);
        menus::maps(ui, game, source, actions);
    });
    ui.horizontal_wrapped(|ui| {
        menus::file_button(ui, FilePurpose::LoadSettings, actions);
        menus::file_button(ui, FilePurpose::SaveSettings, actions);
    });
    if let Some(given) = &next.setup().given_map {
        widgets::hint(ui, &format!("“New match” plays on {}.", given.name));
    }
    if let Err(error) = next.setup().active_settings().check() {
        ui.colored_label(theme::ALARM, error.to_string());
    }
}

fn seed_and_start(ui: &mut Ui, seed_before: &str, actions: &mut Actions) {
    const ROOM_FOR_BUTTONS: f32 = 128.0;
    ui.label("Seed");
    let width = ui.available_width() - ROOM_FOR_BUTTONS;
    let mut seed = seed_before.to_owned();
    let field = ui.add(TextEdit::singleline(&mut seed).desired_width(width).char_limit(40));
    if ui.button("🎲").on_hover_text("Draw a seed").clicked() {
        seed = chance::draw_seed().to_string();
    }
    if seed != seed_before {
        actions.send(NextMatchAction::TypeSeed(seed));
    }
    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    actions.on_click(ui.add(widgets::primary("New match")), NextMatchAction::NewMatch);
    if is_entered {
        actions.send(NextMatchAction::NewMatch);
    }
}

fn presets_menu(ui: &mut Ui, actions: &mut Actions) {
    ui.menu_button("Presets", |ui| {
        for preset in PRESETS {
            if ui.button(preset.name).on_hover_text(preset.blurb()).clicked() {
                actions.send(NextMatchAction::PlayPreset(preset));
            }
        }
    });
}
