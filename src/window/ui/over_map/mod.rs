//! What lies on the map: labels, a challenge's briefing, and the card at the end of a match.

mod briefing;
mod challenge_result;
mod end_card;
mod labels;
mod plate;
mod podium;
mod queen_labels;
mod road_labels;

use bevy::prelude::World;
use bevy_egui::egui::Ui;

use super::map_input;
use super::panel::run;
use crate::window::base::map_camera::MapCamera;

/// While the map `is_captured` for a picture or a GIF, it has only the labels that any spectator would see.
pub fn show(world: &mut World, ui: &mut Ui, is_captured: bool) {
    // The camera learns its size from the first frame's layout.
    if !world.resource::<MapCamera>().viewport().is_positive() {
        return;
    }
    run(world, ui, road_labels::show);
    run(world, ui, labels::amounts);
    run(world, ui, labels::deliveries);
    run(world, ui, labels::battles);
    run(world, ui, labels::anthills);
    if !is_captured {
        run(world, ui, queen_labels::show);
        run(world, ui, map_input::use_tool);
        run(world, ui, briefing::show);
        run(world, ui, end_card::show);
    }
}
