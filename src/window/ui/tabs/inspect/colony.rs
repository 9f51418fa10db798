//! The inspector's page for a colony.

use bevy_egui::egui::Ui;

use super::parts;
use crate::basics::format::{counted, grouped};
use crate::basics::palette::COLONY_NAMES;
use crate::battle::{AntId, Colony, Match};
use crate::brains::label_in_words;
use crate::window::base::art::Picture;
use crate::window::base::map_camera::{CameraMove, centre_of};
use crate::window::controls::selection::{Selected, SelectionAction};
use crate::window::ui::theme;
use crate::window::ui::widgets::{self, Actions};

pub fn show(ui: &mut Ui, game: &Match, index: usize, actions: &mut Actions) {
    let colony = game.colony(index);
    parts::title(ui, Picture::QUEEN, theme::colony(index), format!("{} colony", COLONY_NAMES[index]));
    ui.horizontal(|ui| {
        actions.on_click(ui.button("Go there"), CameraMove::CloseIn(centre_of(colony.nest)));
        let queen = AntId::new(index, 0);
        actions.on_click(ui.button("Its queen"), SelectionAction::Select(Some(Selected::Ant(queen))));
        parts::its_cell_button(ui, colony.nest, actions);
    });
    widgets::facts(ui, "colony", facts(game, colony));
}

fn facts(game: &Match, colony: &Colony) -> Vec<(&'static str, String)> {
    let mut facts = vec![
        ("Brain", label_in_words(&colony.label)),
        ("Score", grouped(colony.score)),
        ("Food", format!("{} in store, {} spent", grouped(colony.food), grouped(colony.food_spent))),
        ("Order", format!("“{}”", colony.order.name())),
        ("Ants", format!("{}, {}", counted(colony.workers, "worker"), counted(colony.commanders, "commander"))),
        ("Hatched", grouped(colony.hatched)),
        ("Fights", format!("{}, {}", counted(colony.kills, "kill"), counted(colony.deaths, "death"))),
        ("Faults", grouped(colony.faults)),
    ];
    if game.settings().flags {
        facts.push(("Flags", parts::describe_flags(colony, colony.flags.latest())));
    }
    if let Some(fuel) = colony.fuel {
        facts.push(("Fuel", fuel.to_string()));
    }
    if let Some(time) = game.controller(colony.index).time_used() {
        facts.push(("Not sandboxed", format!("took {time}")));
    }
    if let Some(error) = &colony.error {
        facts.push(("Failed", error.clone()));
    }
    facts
}
