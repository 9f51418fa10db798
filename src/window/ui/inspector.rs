//! The "Inspect" tab: the cell, ant or colony that was clicked, as it is now.

use bevy_egui::egui::{Color32, Label, RichText, Ui};

use super::{theme, widgets};
use crate::battle::{Ant, AntId, Caste, Match, Speaker};
use crate::grid::Cell;
use crate::map::Resource;
use crate::palette::COLONY_NAMES;
use crate::typed::printable;
use crate::watch::ground_name;
use crate::window::art::Sprite;
use crate::window::lens::centre_of;
use crate::window::viewer::{Selection, Viewer};
use crate::words::{counted, grouped};

const ANTS_LISTED: usize = 12;

pub fn show(ui: &mut Ui, viewer: &mut Viewer) {
    ui.add_space(4.0);
    match viewer.desk.selection {
        None => widgets::hint(ui, "Click a cell, an ant or an anthill on the map."),
        Some(Selection::Cell(at)) => cell(ui, viewer, at),
        Some(Selection::Ant(id)) => ant(ui, viewer, id),
        Some(Selection::Colony(index)) => colony(ui, viewer, index),
    }
}

fn title(ui: &mut Ui, sprite: Sprite, tint: Color32, text: String) {
    ui.horizontal(|ui| {
        widgets::icon(ui, sprite, 30.0, tint);
        ui.add(Label::new(RichText::new(text).heading()).truncate());
    });
}

fn cell(ui: &mut Ui, viewer: &mut Viewer, cell: Cell) {
    let game = viewer.show.game();
    let board = game.board();
    ui.heading(format!("Cell ({}, {})", cell.x, cell.y));
    let counts = (0..game.colonies().len())
        .map(|colony| (COLONY_NAMES[colony], game.pheromone(colony).count(cell, game.tick())));
    let marks: Vec<_> =
        counts.filter(|&(_, count)| count > 0).map(|(name, count)| format!("{name} {}", grouped(count))).collect();
    let mut ants: Vec<&Ant> = game.ants().filter(|ant| ant.cell == cell).collect();
    widgets::facts(
        ui,
        "cell",
        [
            ("Ground", ground_name(board, cell)),
            ("Food", grouped(board.units(cell, Resource::Food))),
            ("Points", grouped(board.units(cell, Resource::Points))),
            ("Pheromone", if marks.is_empty() { "none".to_owned() } else { marks.join(", ") }),
            ("Ants", grouped(ants.len() as u64)),
        ],
    );
    if ants.len() > ANTS_LISTED {
        ants.select_nth_unstable_by_key(ANTS_LISTED, |ant| ant.id());
        ants.truncate(ANTS_LISTED);
    }
    ants.sort_by_key(|ant| ant.id());
    for ant in ants {
        let button = widgets::ant_button(ui, ant.colony(), ant.caste, name_of(ant));
        if ui.add(button).clicked() {
            viewer.desk.select(Selection::Ant(ant.id()));
        }
    }
}

fn name_of(ant: &Ant) -> String {
    match ant.caste {
        Caste::Queen => format!("{}'s queen", COLONY_NAMES[ant.colony()]),
        caste => format!("{} {} {}", COLONY_NAMES[ant.colony()], caste.name(), ant.serial),
    }
}

fn ant(ui: &mut Ui, viewer: &mut Viewer, id: AntId) {
    let game = viewer.show.game();
    let Some(portrait) = game.portrait(id) else {
        ui.heading(format!("{} ant {}", COLONY_NAMES[id.colony()], id.serial()));
        return widgets::hint(ui, "This ant is not among the living.");
    };
    let ant = portrait.ant;
    title(ui, Sprite::of_caste(ant.caste), theme::colony(ant.colony()), name_of(ant));
    ui.horizontal(|ui| {
        if widgets::toggle(ui, &mut viewer.desk.following, "Follow (L)").clicked() {
            viewer.lens.close_in_on(centre_of(ant.cell));
        }
        if ui.button(format!("Its cell ({}, {})", ant.cell.x, ant.cell.y)).clicked() {
            viewer.desk.select(Selection::Cell(ant.cell));
        }
    });
    let last_action =
        format!("{}{}", portrait.last_decision.action, if ant.last_action_worked { "" } else { " (no effect)" });
    widgets::facts(
        ui,
        "ant",
        [
            ("Load", format!("{} food, {}", ant.load[0], counted(ant.load[1], "point"))),
            ("Health", if ant.wounded { "wounded" } else { "whole" }.to_owned()),
            (
                "Order",
                format!(
                    "“{}”, called {} ago",
                    ant.call.order().name(),
                    counted(game.tick() - ant.call.stamp(), "tick")
                ),
            ),
            ("Hears", hears(game, ant)),
            ("Trail", format!("{} from home", counted(portrait.trail.len(), "step"))),
            ("Last action", last_action),
        ]
        .into_iter()
        .chain(portrait.note.map(|note| ("Doing", note))),
    );
}

fn hears(game: &Match, ant: &Ant) -> String {
    match game.voices()[ant.colony()].heard_by(ant, game.settings()) {
        _ if ant.caste == Caste::Queen => "nobody; she gives the orders".to_owned(),
        Some((_, Speaker::Queen(_))) => "the queen".to_owned(),
        Some((_, Speaker::Commander(cell))) => format!("the commander at ({}, {})", cell.x, cell.y),
        None if ant.caste == Caste::Commander => "no newer call".to_owned(),
        None => "nobody".to_owned(),
    }
}

fn colony(ui: &mut Ui, viewer: &mut Viewer, index: usize) {
    let colony = viewer.show.game().colony(index);
    title(ui, Sprite::QUEEN, theme::colony(index), format!("{} colony", COLONY_NAMES[index]));
    ui.horizontal(|ui| {
        if ui.button("Go there").clicked() {
            viewer.lens.close_in_on(centre_of(colony.nest));
        }
        if ui.button("Its queen").clicked() {
            viewer.desk.select(Selection::Ant(AntId::new(index, 0)));
        }
        if ui.button(format!("Its cell ({}, {})", colony.nest.x, colony.nest.y)).clicked() {
            viewer.desk.select(Selection::Cell(colony.nest));
        }
    });
    let rows = [
        ("Brain", colony.label.clone()),
        ("Score", grouped(colony.score)),
        ("Food", format!("{} in store, {} spent", grouped(colony.food), grouped(colony.food_spent))),
        ("Order", format!("“{}”", colony.order.name())),
        ("Ants", format!("{}, {}", counted(colony.workers, "worker"), counted(colony.commanders, "commander"))),
        ("Hatched", grouped(colony.hatched)),
        ("Fights", format!("{}, {}", counted(colony.kills, "kill"), counted(colony.deaths, "death"))),
        ("Faults", grouped(colony.faults)),
    ];
    widgets::facts(ui, "colony", rows.into_iter().chain(colony.error.clone().map(|error| ("Failed", error))));
    let lines = viewer.show.session().map(|session| session.remarks(index)).unwrap_or_default();
    if !lines.is_empty() {
        widgets::section(ui, "Its output and faults, newest first");
    }
    for line in lines.iter().rev() {
        ui.add(Label::new(RichText::new(printable(line, 300)).monospace().size(11.0)).wrap());
    }
}
