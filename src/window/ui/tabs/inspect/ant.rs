//! The inspector's page for an ant.

use bevy_egui::egui::Ui;

use super::parts;
use crate::basics::format::{counted, grouped};
use crate::basics::palette::COLONY_NAMES;
use crate::battle::{Ant, AntId, Caste, Match, Speaker};
use crate::watch::Speed;
use crate::window::base::art::Picture;
use crate::window::base::map_camera::{CameraMove, centre_of};
use crate::window::base::pace::PaceAction;
use crate::window::controls::selection::SelectionAction;
use crate::window::ui::theme;
use crate::window::ui::widgets::{self, Actions};

pub fn show(ui: &mut Ui, game: &Match, id: AntId, is_followed: bool, speed: Speed, actions: &mut Actions) {
    let Some(details) = game.details(id) else {
        ui.heading(format!("{} ant {}", COLONY_NAMES[id.colony()], id.serial()));
        widgets::hint(ui, "This ant is not among the living.");
        return;
    };
    let ant = details.ant;
    parts::title(ui, Picture::of_caste(ant.caste), theme::colony(ant.colony()), parts::name_of(ant));
    ui.horizontal_wrapped(|ui| buttons(ui, ant, is_followed, speed, actions));

    let [food, points] = ant.load;
    let health = if ant.wounded { "wounded" } else { "whole" };
    let age_of_call = counted(game.tick() - ant.call.stamp(), "tick");
    let action = details.last_choice.action;
    let last_action = if game.is_lost_turn(ant.colony(), action) {
        "none, as the turn was lost".to_owned()
    } else if ant.last_action_worked {
        action.to_string()
    } else {
        format!("{action} (no effect)")
    };
    let mut facts = vec![
        ("Load", format!("{food} food, {}", counted(points, "point"))),
        ("Health", health.to_owned()),
        ("Order", format!("“{}”, called {age_of_call} ago", ant.call.order().name())),
        ("Hears", whom_she_hears(game, ant)),
        ("Trail", format!("{} from home", counted(details.trail.len(), "step"))),
        ("Last action", last_action),
    ];
    if game.settings().flags {
        facts.push(("Flags", flags_she_holds(game, ant)));
    }
    if let Some(fuel) = game.controller(ant.colony()).fuel_of(ant.serial) {
        facts.push(("Fuel", grouped(fuel)));
    }
    if let Some(note) = details.note {
        facts.push(("Doing", note));
    }
    widgets::facts(ui, "ant", facts);
}

fn buttons(ui: &mut Ui, ant: &Ant, is_followed: bool, speed: Speed, actions: &mut Actions) {
    if widgets::toggle(ui, is_followed, "Follow (L)").clicked() {
        // Any move of the camera ends the following, so the move comes first.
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
    parts::its_cell_button(ui, ant.cell, actions);
}

fn flags_she_holds(game: &Match, ant: &Ant) -> String {
    if ant.reads_flags(game.settings().flag_readers) {
        parts::describe_flags(game.colony(ant.colony()), game.flags_of(ant))
    } else {
        "she can't read them".to_owned()
    }
}

fn whom_she_hears(game: &Match, ant: &Ant) -> String {
    if ant.caste == Caste::Queen {
        return "nobody; she gives the orders".to_owned();
    }
    match game.speakers(&[*ant])[0] {
        Some(Speaker::Queen(_)) => "the queen".to_owned(),
        Some(Speaker::Commander(cell)) => format!("the commander at ({}, {})", cell.x, cell.y),
        None if ant.caste == Caste::Commander => "no newer call".to_owned(),
        None => "nobody".to_owned(),
    }
}
