//! The "Inspect" tab: the cell, ant or colony that was clicked, as it is now.

mod ant;
mod cell;
mod colony;
mod heap;
mod log;
mod parts;

use bevy::prelude::{InMut, Res};
use bevy_egui::egui::Ui;

use self::heap::HeapFacts;
use self::log::Logs;
use crate::window::base::pace::Pace;
use crate::window::controls::selection::{Selected, Selection};
use crate::window::screens::shown::ShownGame;
use crate::window::ui::widgets::{self, Actions};

pub fn show(
    InMut(ui): InMut<Ui>,
    selection: Res<Selection>,
    game: ShownGame,
    logs: Logs,
    pace: Res<Pace>,
    mut heaps: HeapFacts,
    mut actions: Actions,
) {
    ui.add_space(4.0);
    match selection.get() {
        None => widgets::hint(ui, "Click a cell, an ant or an anthill on the map."),
        Some(Selected::Cell(at)) => {
            heaps.show(ui, at);
            cell::show(ui, &game, at, &mut actions);
        }
        Some(Selected::Ant(id)) => {
            ant::show(ui, &game, id, selection.is_followed(), pace.speed(), &mut actions);
            logs.show(ui, id.colony(), Some(id.serial()), &mut actions);
        }
        Some(Selected::Colony(index)) => {
            colony::show(ui, &game, index, &mut actions);
            logs.show(ui, index, None, &mut actions);
        }
    }
}
