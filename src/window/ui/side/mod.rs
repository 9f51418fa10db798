//! The screens of the side games, and the menu that leads to them.

mod hunt;
mod simon;

use bevy_egui::egui::{Align, Layout, Rect, RichText, Ui};

use super::{menus, theme, transport, widgets};
use crate::error::Result;
use crate::window::dialogs::Errand;
use crate::window::viewer::{SideGame, Viewer};

pub fn menu(ui: &mut Ui, viewer: &mut Viewer) {
    type Opening = fn() -> Result<SideGame>;
    let games: [(&str, Opening); 2] = [("Treasure hunt", SideGame::example_hunt), ("Simon", SideGame::usual_simon)];
    ui.menu_button("Games", |ui| {
        for (name, open) in games {
            if ui.button(name).clicked() {
                let opened = open().map(|game| viewer.open_side_game(game));
                viewer.complain(opened);
            }
        }
    });
}

pub fn panel(ui: &mut Ui, viewer: &mut Viewer) {
    let outcome = match &mut viewer.side_game {
        Some(SideGame::Hunt(show)) => return hunt::panel(ui, show),
        Some(SideGame::Simon(show)) => simon::panel(ui, show),
        None => return,
    };
    viewer.complain(outcome);
}

pub fn stage(ui: &mut Ui, viewport: Rect, viewer: &mut Viewer) {
    let outcome = match &mut viewer.side_game {
        Some(SideGame::Hunt(show)) => return hunt::stage(ui, viewport, show),
        Some(SideGame::Simon(show)) => simon::stage(ui, viewport, show, &mut viewer.pace, &mut viewer.sound),
        None => return,
    };
    viewer.complain(outcome);
}

pub fn controls(ui: &mut Ui, viewer: &mut Viewer) {
    ui.horizontal_wrapped(|ui| {
        transport::pace_controls(ui, viewer);
        if ui.button("Restart").on_hover_text("The same game again (R)").clicked() {
            viewer.rematch();
        }
        if viewer.hunt().is_some() {
            menus::errand_button(ui, viewer, Errand::Open);
            menus::errand_button(ui, viewer, Errand::SaveHunt);
        }
        menu(ui, viewer);
        widgets::toggle(ui, &mut viewer.desk.help_open, "Help (H)");
        if ui.button("Back to the battle").on_hover_text("Esc").clicked() {
            viewer.return_to_battle();
        }
    });
}

/// What the help says above the keys.
pub fn rules(game: &SideGame) -> &'static str {
    match game {
        SideGame::Hunt(_) => hunt::RULES,
        SideGame::Simon(_) => simon::RULES,
    }
}

/// The game's name, and how many of its turns or rounds have come.
fn header(ui: &mut Ui, title: &str, unit: &str, reached: usize, total: usize) {
    ui.horizontal(|ui| {
        ui.label(widgets::title(title));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.label(RichText::new(format!("{unit} {reached} of {total}")).size(15.0).color(theme::TEXT));
        });
    });
    widgets::progress(ui, reached as f32 / total.max(1) as f32);
}
