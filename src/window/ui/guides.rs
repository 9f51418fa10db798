//! The legend and the help.

use bevy_egui::egui::{self, Align2, Color32, Context, Grid, Rect, RichText, ScrollArea, Ui, UiBuilder, vec2};

use super::{keys, side, theme, widgets};
use crate::battle::Caste;
use crate::window::art::Sprite;
use crate::window::viewer::Viewer;

const GAME: &str = "Each colony's workers carry food and points home, marking the way for others. Food hatches \
    ants; the most points at the end win. The queen's orders reach the workers only through her commanders, \
    and enemies that meet fight.";

const POINTER: [(&str, &str); 3] =
    [("Click", "Inspect a cell, an ant or an anthill"), ("Drag, arrows", "Move the map"), ("Wheel", "Zoom")];

pub fn legend(ui: &mut Ui, viewport: Rect, viewer: &Viewer) {
    if !viewer.desk.layers.legend {
        return;
    }
    // Of no colony, and light enough to make out at this size.
    let own = theme::TEXT;
    let entries = [
        (Sprite::GEM, Color32::WHITE, "points win"),
        (Sprite::LEAF, Color32::WHITE, "food hatches ants"),
        (Sprite::of_caste(Caste::Worker), own, "worker"),
        (Sprite::of_caste(Caste::Commander), own, "commander"),
        (Sprite::GLOW, theme::colony(0), "pheromone"),
        (Sprite::RING, own, "queen's new order"),
        (Sprite::SPARK, theme::ALARM, "fight"),
        (Sprite::WOUND, Color32::WHITE, "wounded"),
        (Sprite::BOULDER, Color32::WHITE, "rock"),
    ];
    let mut ui = ui.new_child(UiBuilder::new().max_rect(viewport.shrink(8.0)));
    widgets::veil().inner_margin(egui::Margin::symmetric(8, 2)).show(&mut ui, |ui| {
        ui.spacing_mut().interact_size.y = 18.0;
        ui.spacing_mut().item_spacing = vec2(10.0, 0.0);
        ui.spacing_mut().icon_spacing = 3.0;
        ui.horizontal_wrapped(|ui| {
            for (sprite, tint, meaning) in entries {
                let icon = sprite.icon(ui.ctx(), 16.0, tint);
                ui.add(
                    egui::Button::image_and_text(icon, RichText::new(meaning).size(12.0))
                        .frame(false)
                        .sense(egui::Sense::hover()),
                );
            }
        });
    });
}

pub fn help(context: &Context, viewer: &mut Viewer) {
    let (rules, pointer) = viewer.side_game.as_ref().map_or((GAME, &POINTER[..]), |game| (side::rules(game), &[]));
    let bindings = keys::bindings(viewer).map(|binding| (binding.shown, binding.meaning));
    let window = context.content_rect();
    let dialog =
        egui::Window::new("How to play").open(&mut viewer.desk.help_open).frame(widgets::dialog_frame(context));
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
                    for (shown, meaning) in pointer.iter().copied().chain(bindings) {
                        ui.colored_label(theme::ACCENT, shown);
                        ui.label(meaning);
                        ui.end_row();
                    }
                });
            });
        });
}
