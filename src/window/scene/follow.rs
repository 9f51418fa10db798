//! Keeps the camera on the ant that is followed.

use bevy::prelude::*;

use super::ants::DrawnAnts;
use super::camera::Steer;
use super::view::SceneSystems;
use crate::window::base::map_camera::CameraMove;
use crate::window::controls::selection::{Selected, Selection};
use crate::window::screens::shown::ShownGame;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, follow_selected_ant.in_set(SceneSystems::Follow));
}

fn follow_selected_ant(selection: Res<Selection>, game: ShownGame, drawn: DrawnAnts, mut steers: MessageWriter<Steer>) {
    if selection.is_followed()
        && let Some(Selected::Ant(id)) = selection.get()
        && let Some(details) = game.details(id)
    {
        steers.write(Steer(CameraMove::LookAt(drawn.place_of(details.ant))));
    }
}
