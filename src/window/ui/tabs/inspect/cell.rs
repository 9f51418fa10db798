//! The inspector's page for a cell: what lies on it, and a button for each of its ants.

use bevy_egui::egui::Ui;

use super::parts;
use crate::basics::format::grouped;
use crate::basics::grid::Cell;
use crate::basics::palette::COLONY_NAMES;
use crate::battle::{Ant, Match};
use crate::map::Resource;
use crate::watch::ground_name;
use crate::window::controls::selection::{Selected, SelectionAction};
use crate::window::ui::widgets::{self, Actions};

const ANTS_LISTED: usize = 12;

pub fn show(ui: &mut Ui, game: &Match, cell: Cell, actions: &mut Actions) {
    let board = game.board();
    let mut ants: Vec<&Ant> = game.ants().filter(|ant| ant.cell == cell).collect();
    ui.heading(format!("Cell ({}, {})", cell.x, cell.y));
    let facts = [
        ("Ground", ground_name(board, cell)),
        ("Food", grouped(board.units(cell, Resource::Food))),
        ("Points", grouped(board.units(cell, Resource::Points))),
        ("Pheromone", describe_pheromone(game, cell)),
        ("Ants", grouped(ants.len() as u64)),
    ];
    widgets::facts(ui, "cell", facts);

    // An anthill may hold thousands of ants, so the few that are listed are picked out before they are sorted.
    if ants.len() > ANTS_LISTED {
        ants.select_nth_unstable_by_key(ANTS_LISTED, |ant| ant.id());
        ants.truncate(ANTS_LISTED);
    }
    ants.sort_by_key(|ant| ant.id());
    for ant in ants {
        let button = widgets::ant_button(ui, ant.colony(), ant.caste, parts::name_of(ant));
        actions.on_click(ui.add(button), SelectionAction::Select(Some(Selected::Ant(ant.id()))));
    }
}

fn describe_pheromone(game: &Match, cell: Cell) -> String {
    let mut marks = Vec::new();
    for colony in game.colonies() {
        let count = game.pheromone(colony.index).count(cell, game.tick());
        if count > 0 {
            marks.push(format!("{} {}", COLONY_NAMES[colony.index], grouped(count)));
        }
    }
    if marks.is_empty() { "none".to_owned() } else { marks.join(", ") }
}
