//! The "Layers" tab: what is drawn over the map.

use bevy::prelude::{InMut, Res};
use bevy_egui::egui::Ui;

use super::widgets;
use super::widgets::Actions;
use crate::window::base::text_size::SetTextSize;
use crate::window::base::text_size::TextSize;
use crate::window::controls::layers::SetLayers;
use crate::window::controls::layers::ShownLayers;
use crate::window::screens::shown::ShownMatch;

pub fn show(
    InMut(ui): InMut<Ui>,
    before: Res<ShownLayers>,
    (shown, text): (ShownMatch, Res<TextSize>),
    mut actions: Actions,
) {
    let colonies = shown.game().colonies().len();
    let mut layers = **before;
    widgets::section(ui, "Text size");
    let sizes = [(0.85, "85%"), (1.0, "100%"), (1.25, "125%"), (1.5, "150%"), (2.0, "200%")];
    if let Some(size) = widgets::segments(ui, text.wanted, &sizes) {
        actions.send(SetTextSize(size));
    }
    widgets::section(ui, "Pheromone");
    ui.horizontal_wrapped(|ui| {
        for (colony, shown) in layers.pheromone.iter_mut().enumerate().take(colonies) {
            ui.checkbox(shown, widgets::colony_name(colony));
        }
    });
    widgets::section(ui, "See as this colony");
    ui.horizontal_wrapped(|ui| {
        ui.radio_value(&mut layers.seen_as, None, "All");
        (0..colonies)
            .for_each(|colony| _ = ui.radio_value(&mut layers.seen_as, Some(colony), widgets::colony_name(colony)));
    });
    widgets::hint(ui, "Darkens all that its ants have never sensed.");
    let mut layer = |section: Option<&str>, shown: &mut bool, name: &str, meaning: &str| {
        section.into_iter().for_each(|title| widgets::section(ui, title));
        ui.checkbox(shown, name);
        if !meaning.is_empty() {
            ui.indent(name, |ui| widgets::hint(ui, meaning));
        }
    };
    layer(Some("Now"), &mut layers.territory, "Territory", "Who has most ants where. White lines are fronts.");
    layer(None, &mut layers.reach, "Reach of orders", "How far a queen is heard, through her commanders.");
    layer(None, &mut layers.relays, "Relay chain", "Whom each commander hears. A grey ring: nobody.");
    layer(Some("Since the start"), &mut layers.traffic, "Traffic", "The paler, the more often walked.");
    layer(None, &mut layers.deaths, "Where ants died", "A dark red spot for each.");
    layer(Some("Guides"), &mut layers.minimap, "Minimap", "");
    layer(None, &mut layers.legend, "Legend", "");
    layer(Some("Extras"), &mut layers.bloom, "Bloom", "Trails glow. It is slow without a graphics card.");
    if layers != **before {
        actions.send(SetLayers(layers));
    }
}
