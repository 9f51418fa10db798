//! Shows on the map how far a radius reaches, while its slider is held.

use bevy::prelude::*;

use super::pen::{Pen, Stroke};
use super::view::SceneSystems;
use crate::basics::palette::COLONY_COLOURS;
use crate::battle::Caste;
use crate::settings::{Setting, Value};
use crate::window::base::action::Action;
use crate::window::base::map_camera::{MapCamera, centre_of};
use crate::window::screens::shown::ShownGame;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<ShowRadius>();
    app.add_systems(Update, draw_radius.in_set(SceneSystems::Radius));
}

/// More rings than this would be a tangle.
const MOST_RINGS_A_COLONY: usize = 12;

/// Shows for one frame what a setting would reach with this value, if it is a radius.
#[derive(Message, Clone, Copy)]
pub struct ShowRadius(pub &'static Setting, pub Value);

impl Action for ShowRadius {}

fn draw_radius(mut actions: MessageReader<ShowRadius>, mut pen: Pen, game: ShownGame, camera: Res<MapCamera>) {
    let Some(&ShowRadius(setting, value)) = actions.read().last() else { return };
    let Some(caste) = caste_at_centre(setting) else { return };
    let Some(radius) = value.number() else { return };
    let radius = radius as f32;
    let within_reach = camera.visible().expand(radius);
    for (colony, colour) in COLONY_COLOURS.into_iter().enumerate() {
        let ants = game.officers().filter(|ant| ant.colony() == colony && ant.caste == caste);
        let centres = ants.map(|ant| centre_of(ant.cell)).filter(|&centre| within_reach.contains(centre));
        for centre in centres.take(MOST_RINGS_A_COLONY) {
            pen.ring(Stroke::new(2.0, colour, 1.0), centre, radius);
        }
    }
}

/// The caste round which a setting is a radius, if it is one.
fn caste_at_centre(setting: &Setting) -> Option<Caste> {
    match setting.key {
        "orders.queen_radius" | "map.mound_radius" => Some(Caste::Queen),
        "orders.commander_radius" | "colony.sight" => Some(Caste::Commander),
        _ => None,
    }
}
