//! The legend and the help.

use bevy::prelude::{InMut, Res, State};
use bevy_egui::egui::{self, Align2, Color32, Grid, RichText, ScrollArea, Ui, UiBuilder, vec2};

use super::widgets::Actions;
use super::{hunt, simon, theme, widgets};
use crate::battle::Caste;
use crate::window::base::actions::PlayerAction;
use crate::window::base::art::Picture;
use crate::window::base::screen::Screen;
use crate::window::controls::layers::ShownLayers;
use crate::window::controls::panels::PanelState;
use crate::window::screens::shown::ShownMatch;

const GAME: &str = "Each colony's workers carry food and points home, marking the way for others. Food hatches \
    ants; the most points at the end win. The queen's orders reach the workers only through her commanders, \
    and enemies that meet fight.";

const POINTER: [(&str, &str); 3] =
    [("Click", "Inspect a cell, an ant or an anthill"), ("Drag, arrows", "Move the map"), ("Wheel", "Zoom")];

pub fn legend(InMut(ui): InMut<Ui>, layers: Res<ShownLayers>, shown: ShownMatch) {
    if !layers.legend {
        return;
    }
    // Of no colony, and light enough to make out at this size.
    let own = theme::TEXT;
    let entries = [
        (Picture::GEM, Color32::WHITE, "points win"),
        (Picture::LEAF, Color32::WHITE, "food hatches ants"),
        (Picture::of_caste(Caste::Worker), own, "worker"),
        (Picture::of_caste(Caste::Commander), own, "commander"),
        (Picture::GLOW, theme::colony(0), "pheromone"),
        (Picture::RING, own, "queen's new order"),
        (Picture::SPARK, theme::ALARM, "fight"),
        (Picture::WOUND, Color32::WHITE, "wounded"),
        (Picture::BOULDER, Color32::WHITE, "rock"),
    ];
    let flags = [(Picture::FORAGE_FLAG, own, "forage here"), (Picture::WAR_FLAG, own, "fight here")];
    let entries = entries.into_iter().chain(flags.into_iter().filter(|_| shown.game().settings().flags));
    let mut ui = ui.new_child(UiBuilder::new().max_rect(ui.clip_rect().shrink(8.0)));
    widgets::veil().inner_margin(egui::Margin::symmetric(8, 2)).show(&mut ui, |ui| {
        ui.spacing_mut().interact_size.y = 18.0;
        ui.spacing_mut().item_spacing = vec2(10.0, 0.0);
        ui.spacing_mut().icon_spacing = 3.0;
        ui.horizontal_wrapped(|ui| {
            for (picture, tint, meaning) in entries {
                let icon = picture.icon(ui.ctx(), 16.0, tint);
                ui.add(
                    egui::Button::image_and_text(icon, RichText::new(meaning).size(12.0))
                        .frame(false)
                        .sense(egui::Sense::hover()),
                );
            }
        });
    });
}

pub fn help(InMut(ui): InMut<Ui>, panels: Res<PanelState>, screen: Res<State<Screen>>, mut actions: Actions) {
    let (rules, pointer) = match **screen {
        Screen::Hunt => (hunt::RULES, &[][..]),
        Screen::Simon => (simon::RULES, &[][..]),
        Screen::Live | Screen::Replay | Screen::Editor => (GAME, &POINTER[..]),
    };
    let (context, window, mut is_open) = (ui.ctx(), ui.ctx().content_rect(), panels.shows_help());
    let dialog = egui::Window::new("How to play").open(&mut is_open).frame(widgets::dialog_frame(context));
    dialog
        .collapsible(false)
        .resizable(false)
        .anchor(Align2::CENTER_CENTER, vec2(0.0, 0.0))
        .default_size([440.0, window.height() - 60.0])
        .show(context, |ui| {
            ScrollArea::vertical().max_height(window.height() - 90.0).show(ui, |ui| {
                ui.label(rules);
                ui.add_space(4.0);
                Grid::new("keys").min_row_height(15.0).spacing([18.0, 3.0]).striped(true).show(ui, |ui| {
                    let bindings = crate::window::controls::keys::bindings(**screen);
                    let keys = bindings.iter().map(|binding| (&*binding.shown, &*binding.meaning));
                    for (shown, meaning) in pointer.iter().copied().chain(keys) {
                        ui.colored_label(theme::ACCENT, shown);
                        ui.label(meaning);
                        ui.end_row();
                    }
                });
            });
        });
    if is_open != panels.shows_help() {
        actions.send(PlayerAction::ToggleHelp);
    }
}
