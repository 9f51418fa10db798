//! Keeps the camera on the ant that is followed.

use bevy::prelude::*;

use super::ants::DrawnAnts;
use super::camera::Steer;
use super::view::SceneSystems;
use crate::window::base::map_camera::CameraMove;
use crate::window::controls::selection::Selected;
use crate::window::controls::selection::Selection;
use crate::window::screens::shown::ShownMatch;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, follow.in_set(SceneSystems::Follow));
}

fn follow(selection: Res<Selection>, shown: ShownMatch, drawn: DrawnAnts, mut steers: MessageWriter<Steer>) {
    if let Some(Selected::Ant(id)) = selection.get().filter(|_| selection.is_followed()) {
        let place = shown.game().details(id).map(|details| drawn.place_of(details.ant));
        steers.write_batch(place.map(CameraMove::LookAt).map(Steer));
    }
}
