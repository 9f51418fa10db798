//! The "Inspect" tab: the cell, ant or colony that was clicked, as it is now.

use bevy::prelude::{InMut, Local, Res};
use bevy_egui::egui::{Color32, Label, RichText, Ui};

use super::heap::HeapFacts;
use super::widgets::Actions;
use super::{theme, widgets};
use crate::basics::escape::printable;
use crate::basics::format::{counted, grouped};
use crate::basics::grid::Cell;
use crate::basics::palette::COLONY_NAMES;
use crate::battle::{Ant, AntId, Caste, Flags, Match, Speaker};
use crate::map::Resource;
use crate::watch::{Speed, ground_name};
use crate::window::base::art::Picture;
use crate::window::base::map_camera::{CameraMove, centre_of};
use crate::window::base::pace::PaceAction;
use crate::window::base::pace::{FrameTicks, Pace};
use crate::window::controls::selection::Selected;
use crate::window::controls::selection::Selection;
use crate::window::controls::selection::SelectionAction;
use crate::window::screens::shown::ShownMatch;

const ANTS_LISTED: usize = 12;

pub fn show(
    InMut(ui): InMut<Ui>,
    (selection, shown): (Res<Selection>, ShownMatch),
    (pace, ticks): (Res<Pace>, Res<FrameTicks>),
    mut heaps: Local<HeapFacts>,
    mut actions: Actions,
) {
    ui.add_space(4.0);
    match selection.get() {
        None => widgets::hint(ui, "Click a cell, an ant or an anthill on the map."),
        Some(Selected::Cell(at)) => {
            heaps.show(ui, &shown, at, shown.is_changed() && ticks.played() == 0);
            cell(ui, shown.game(), at, &mut actions);
        }
        Some(Selected::Ant(id)) => ant(ui, shown.game(), id, selection.is_followed(), pace.speed(), &mut actions),
        Some(Selected::Colony(index)) => colony(ui, &shown, index, &mut actions),
    }
}

fn title(ui: &mut Ui, picture: Picture, tint: Color32, text: String) {
    ui.horizontal(|ui| {
        widgets::icon(ui, picture, 30.0, tint);
        ui.add(Label::new(RichText::new(text).heading()).truncate());
    });
}

fn cell(ui: &mut Ui, game: &Match, cell: Cell, actions: &mut Actions) {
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
        actions.on_click(ui.add(button), SelectionAction::Select(Some(Selected::Ant(ant.id()))));
    }
}

fn name_of(ant: &Ant) -> String {
    match ant.caste {
        Caste::Queen => format!("{}'s queen", COLONY_NAMES[ant.colony()]),
        caste => format!("{} {} {}", COLONY_NAMES[ant.colony()], caste.name(), ant.serial),
    }
}

fn ant(ui: &mut Ui, game: &Match, id: AntId, is_followed: bool, speed: Speed, actions: &mut Actions) {
    let Some(details) = game.details(id) else {
        ui.heading(format!("{} ant {}", COLONY_NAMES[id.colony()], id.serial()));
        return widgets::hint(ui, "This ant is not among the living.");
    };
    let ant = details.ant;
    title(ui, Picture::of_caste(ant.caste), theme::colony(ant.colony()), name_of(ant));
    ui.horizontal_wrapped(|ui| {
        if widgets::toggle(ui, is_followed, "Follow (L)").clicked() {
            // Any move of the camera ends the following, so it comes first.
            if !is_followed {
                actions.send(CameraMove::CloseIn(centre_of(ant.cell)));
            }
            actions.send(SelectionAction::ToggleFollow);
        }
        if speed == Speed::SLOWEST {
            actions.on_click(ui.button("Real time"), PaceAction::SetSpeed(Speed::default()));
        } else if is_followed {
            actions.on_click(ui.add(widgets::primary("Slow time")), PaceAction::SetSpeed(Speed::SLOWEST));
        }
        actions.on_click(
            ui.button(format!("Its cell ({}, {})", ant.cell.x, ant.cell.y)),
            SelectionAction::Select(Some(Selected::Cell(ant.cell))),
        );
    });
    let last_action =
        format!("{}{}", details.last_choice.action, if ant.last_action_worked { "" } else { " (no effect)" });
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
            ("Trail", format!("{} from home", counted(details.trail.len(), "step"))),
            ("Last action", last_action),
        ]
        .into_iter()
        .chain(game.settings().flags.then(|| ("Flags", flags_of_ant(game, ant))))
        .chain(game.controller(ant.colony()).fuel_of(ant.serial).map(|fuel| ("Fuel", grouped(fuel))))
        .chain(details.note.map(|note| ("Doing", note))),
    );
}

fn flags_of_ant(game: &Match, ant: &Ant) -> String {
    if ant.reads_flags(game.settings().flag_readers) {
        flags(game, ant.colony(), game.flags_of(ant))
    } else {
        "she can't read them".to_owned()
    }
}

/// A line for each of `held`, which says if the queen has moved on from it.
fn flags(game: &Match, colony: usize, held: Flags) -> String {
    let colony = game.colony(colony);
    let lines = Vec::from_iter(held.on_map(colony.nest).map(|(flag, cell)| {
        let is_old = held.get(flag) != colony.flags.latest().get(flag);
        format!("{} at ({}, {}){}", flag.name(), cell.x, cell.y, if is_old { ", out of date" } else { "" })
    }));
    if lines.is_empty() { "none".to_owned() } else { lines.join("\n") }
}

fn hears(game: &Match, ant: &Ant) -> String {
    match game.speakers(&[*ant])[0] {
        _ if ant.caste == Caste::Queen => "nobody; she gives the orders".to_owned(),
        Some(Speaker::Queen(_)) => "the queen".to_owned(),
        Some(Speaker::Commander(cell)) => format!("the commander at ({}, {})", cell.x, cell.y),
        None if ant.caste == Caste::Commander => "no newer call".to_owned(),
        None => "nobody".to_owned(),
    }
}

fn colony(ui: &mut Ui, shown: &ShownMatch, index: usize, actions: &mut Actions) {
    let colony = shown.game().colony(index);
    title(ui, Picture::QUEEN, theme::colony(index), format!("{} colony", COLONY_NAMES[index]));
    ui.horizontal(|ui| {
        if ui.button("Go there").clicked() {
            actions.send(CameraMove::CloseIn(centre_of(colony.nest)));
        }
        actions.on_click(ui.button("Its queen"), SelectionAction::Select(Some(Selected::Ant(AntId::new(index, 0)))));
        actions.on_click(
            ui.button(format!("Its cell ({}, {})", colony.nest.x, colony.nest.y)),
            SelectionAction::Select(Some(Selected::Cell(colony.nest))),
        );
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
    let fuel = colony.fuel.map(|fuel| ("Fuel", fuel.to_string()));
    let time = shown.game().controller(index).time_used().map(|time| ("Not sandboxed", format!("took {time}")));
    let flags = shown.game().settings().flags.then(|| ("Flags", flags(shown.game(), index, colony.flags.latest())));
    widgets::facts(
        ui,
        "colony",
        rows.into_iter()
            .chain(flags)
            .chain(fuel)
            .chain(time)
            .chain(colony.error.clone().map(|error| ("Failed", error))),
    );
    let lines = shown.live().map(|live| live.session().log_until(index, shown.game().tick())).unwrap_or_default();
    if !lines.is_empty() {
        widgets::section(ui, "Its output and faults, newest first");
    }
    for line in lines.iter().rev() {
        ui.add(Label::new(RichText::new(printable(line, 300)).monospace().size(11.0)).wrap());
    }
}
