//! The "Layers" tab: what is drawn over the map.

use bevy::prelude::{InMut, Res};
use bevy_egui::egui::Ui;

use super::widgets;
use super::widgets::Actions;
use crate::window::base::actions::PlayerAction;
use crate::window::controls::layers::ShownLayers;
use crate::window::screens::shown::ShownMatch;

pub fn show(InMut(ui): InMut<Ui>, before: Res<ShownLayers>, shown: ShownMatch, mut actions: Actions) {
    let colonies = shown.game().colonies().len();
    let mut layers = **before;
    widgets::section(ui, "Pheromone");
    ui.horizontal_wrapped(|ui| {
        for (colony, shown) in layers.pheromone.iter_mut().enumerate().take(colonies) {
            ui.checkbox(shown, widgets::colony_name(colony));
        }
    });
    let mut layer = |section: Option<&str>, shown: &mut bool, name: &str, meaning: &str| {
        section.into_iter().for_each(|title| widgets::section(ui, title));
        ui.checkbox(shown, name);
        if !meaning.is_empty() {
            ui.indent(name, |ui| widgets::hint(ui, meaning));
        }
    };
    layer(Some("Orders"), &mut layers.reach, "Reach of orders", "How far each queen and commander is heard.");
    layer(None, &mut layers.relays, "Relay chain", "Whom each commander hears. A red ring: out of touch.");
    layer(Some("Since the start"), &mut layers.traffic, "Traffic", "From blue, seldom walked, to white.");
    layer(None, &mut layers.deaths, "Where ants died", "A red spot for each.");
    layer(Some("Guides"), &mut layers.minimap, "Minimap", "");
    layer(None, &mut layers.legend, "Legend", "");
    if layers != **before {
        actions.send(PlayerAction::SetLayers(layers));
    }
}
