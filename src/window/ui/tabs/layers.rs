//! The "Layers" tab: what is drawn over the map.

use bevy::prelude::{InMut, Res};
use bevy_egui::egui::Ui;

use crate::window::base::text_size::{SetTextSize, TextSize};
use crate::window::controls::layers::{SetLayers, ShownLayers};
use crate::window::screens::shown::ShownGame;
use crate::window::ui::widgets::{self, Actions};

const TEXT_SIZES: [(f32, &str); 5] = [(0.85, "85%"), (1.0, "100%"), (1.25, "125%"), (1.5, "150%"), (2.0, "200%")];

pub fn show(
    InMut(ui): InMut<Ui>,
    before: Res<ShownLayers>,
    game: ShownGame,
    text_size: Res<TextSize>,
    mut actions: Actions,
) {
    widgets::section(ui, "Text size");
    if let Some(size) = widgets::segments(ui, text_size.wanted, &TEXT_SIZES) {
        actions.send(SetTextSize(size));
    }

    let colonies = game.colonies().len();
    let mut layers = **before;
    widgets::section(ui, "Pheromone");
    ui.horizontal_wrapped(|ui| {
        for (colony, is_shown) in layers.pheromone.iter_mut().enumerate().take(colonies) {
            ui.checkbox(is_shown, widgets::colony_name(colony));
        }
    });

    widgets::section(ui, "See as this colony");
    ui.horizontal_wrapped(|ui| {
        ui.radio_value(&mut layers.seen_as, None, "All");
        for colony in 0..colonies {
            ui.radio_value(&mut layers.seen_as, Some(colony), widgets::colony_name(colony));
        }
    });
    widgets::hint(ui, "Darkens all that its ants have never sensed.");

    widgets::section(ui, "Now");
    layer(ui, &mut layers.territory, "Territory", "Who has most ants where. White lines are fronts.");
    layer(ui, &mut layers.reach, "Reach of orders", "How far a queen is heard, through her commanders.");
    layer(ui, &mut layers.relays, "Relay chain", "Whom each commander hears. A grey ring: nobody.");

    widgets::section(ui, "Since the start");
    layer(ui, &mut layers.traffic, "Traffic", "The paler, the more often walked.");
    layer(ui, &mut layers.deaths, "Where ants died", "A dark red spot for each.");

    widgets::section(ui, "Guides");
    ui.checkbox(&mut layers.minimap, "Minimap");
    ui.checkbox(&mut layers.legend, "Legend");

    widgets::section(ui, "Extras");
    layer(ui, &mut layers.bloom, "Bloom", "Trails glow. It is slow without a graphics card.");

    if layers != **before {
        actions.send(SetLayers(layers));
    }
}

fn layer(ui: &mut Ui, is_shown: &mut bool, name: &str, meaning: &str) {
    ui.checkbox(is_shown, name);
    ui.indent(name, |ui| widgets::hint(ui, meaning));
}
