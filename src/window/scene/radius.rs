//! A radius on the map, while its slider is held.

use bevy::prelude::*;

use super::pen::{Pen, stroke};
use super::view::SceneSystems;
use crate::basics::palette::COLONY_COLOURS;
use crate::battle::Caste;
use crate::settings::{Setting, Value};
use crate::window::base::action::Action;
use crate::window::base::map_camera::{MapCamera, centre_of};
use crate::window::screens::shown::ShownMatch;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<ShowRadius>();
    app.add_systems(Update, draw.in_set(SceneSystems::Radius));
}

/// Shows for one frame what a setting would reach with this value, if it is a radius.
#[derive(Message, Clone, Copy)]
pub struct ShowRadius(pub &'static Setting, pub Value);

impl Action for ShowRadius {}

/// More would be a tangle.
const RINGS_A_COLONY: usize = 12;

/// Round whom a setting is a radius, if it is one.
fn centred_on(setting: &Setting) -> Option<Caste> {
    match setting.key {
        "orders.queen_radius" | "map.mound_radius" => Some(Caste::Queen),
        "orders.commander_radius" | "colony.sight" => Some(Caste::Commander),
        _ => None,
    }
}

fn draw(mut actions: MessageReader<ShowRadius>, mut pen: ResMut<Pen>, shown: ShownMatch, camera: Res<MapCamera>) {
    let Some(&ShowRadius(setting, value)) = actions.read().last() else { return };
    let Some(caste) = centred_on(setting) else { return };
    let Some(cells) = value.number() else { return };
    for (colony, colour) in COLONY_COLOURS.into_iter().enumerate() {
        let own = shown.game().officers().filter(|ant| ant.colony() == colony && ant.caste == caste);
        let in_view = own.filter(|ant| camera.visible().expand(cells as f32).contains(centre_of(ant.cell)));
        for ant in in_view.take(RINGS_A_COLONY) {
            pen.ring(&camera, stroke(2.0, colour, 1.0), centre_of(ant.cell), cells as f32);
        }
    }
}
