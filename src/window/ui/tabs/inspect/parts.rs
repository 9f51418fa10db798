//! The pieces that the inspector's pages for a cell, an ant and a colony share.

use bevy_egui::egui::{Color32, Label, RichText, Ui};

use crate::basics::grid::Cell;
use crate::basics::palette::COLONY_NAMES;
use crate::battle::{Ant, Caste, Colony, Flags};
use crate::window::base::art::Picture;
use crate::window::controls::selection::{Selected, SelectionAction};
use crate::window::ui::widgets::{self, Actions};

pub fn title(ui: &mut Ui, picture: Picture, tint: Color32, text: String) {
    ui.horizontal(|ui| {
        widgets::icon(ui, picture, 30.0, tint);
        ui.add(Label::new(RichText::new(text).heading()).truncate());
    });
}

pub fn its_cell_button(ui: &mut Ui, cell: Cell, actions: &mut Actions) {
    let button = ui.button(format!("Its cell ({}, {})", cell.x, cell.y));
    actions.on_click(button, SelectionAction::Select(Some(Selected::Cell(cell))));
}

pub fn name_of(ant: &Ant) -> String {
    match ant.caste {
        Caste::Queen => format!("{}'s queen", COLONY_NAMES[ant.colony()]),
        caste => format!("{} {} {}", COLONY_NAMES[ant.colony()], caste.name(), ant.serial),
    }
}

/// A line for each flag in `held`, which also says if the queen has moved it since.
pub fn describe_flags(colony: &Colony, held: Flags) -> String {
    let mut lines = Vec::new();
    for (flag, cell) in held.on_map(colony.nest) {
        let is_old = held.get(flag) != colony.flags.latest().get(flag);
        let remark = if is_old { ", out of date" } else { "" };
        lines.push(format!("{} at ({}, {}){remark}", flag.name(), cell.x, cell.y));
    }
    if lines.is_empty() { "none".to_owned() } else { lines.join("\n") }
}
