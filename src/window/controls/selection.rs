//! The cell, ant or colony that is inspected, and whether the camera keeps to it.

use bevy::prelude::*;

use crate::window::base::actions::{ActionSystems, PlayerAction};
use crate::window::base::choices::Selected;
use crate::window::base::events::MatchOpened;
use crate::window::base::map_camera::CameraMove;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Selection>()
        .add_systems(PreUpdate, obey.in_set(ActionSystems::Apply))
        .add_systems(PreUpdate, clear.after(ActionSystems::Apply).run_if(on_message::<MatchOpened>));
}

#[derive(Resource, Default)]
pub struct Selection {
    selected: Option<Selected>,
    is_followed: bool,
}

impl Selection {
    pub fn get(&self) -> Option<Selected> {
        self.selected
    }

    pub fn is_followed(&self) -> bool {
        self.is_followed
    }
}

fn obey(mut actions: MessageReader<PlayerAction>, mut selection: ResMut<Selection>) {
    for action in actions.read() {
        match *action {
            PlayerAction::Select(selected) => *selection = Selection { selected, is_followed: false },
            PlayerAction::ToggleFollow => selection.is_followed ^= true,
            PlayerAction::Camera(CameraMove::Resize(_) | CameraMove::Zoom(..)) => {}
            PlayerAction::Camera(_) => selection.is_followed = false,
            _ => {}
        }
    }
}

fn clear(mut selection: ResMut<Selection>) {
    *selection = Selection::default();
}
