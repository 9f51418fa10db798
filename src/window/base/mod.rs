//! What all other plugins build on: the order of a frame, the screens, the pace and the common messages.

pub mod action;
pub mod art;
pub mod colours;
pub mod cues;
pub mod events;
pub mod execution;
pub mod map_camera;
pub mod notices;
pub mod numbers;
pub mod pace;
pub mod schedules;
pub mod screen;
pub mod text_size;

use bevy::ecs::message::signal_message_update_system;
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        schedules::plugin,
        screen::plugin,
        events::plugin,
        cues::plugin,
        pace::plugin,
        notices::plugin,
        text_size::plugin,
        map_camera::plugin,
    ));
    // Bevy keeps messages until a fixed step has seen them, so they would pile up all through a pause.
    app.add_systems(Last, signal_message_update_system);
}
