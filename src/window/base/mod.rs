//! What all other plugins speak in.

pub mod actions;
pub mod art;
pub mod choices;
pub mod events;
pub mod map_camera;
pub mod notices;
pub mod pace;
pub mod screen;
pub mod text_size;

use bevy::ecs::message::signal_message_update_system;
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        screen::plugin,
        actions::plugin,
        events::plugin,
        pace::plugin,
        notices::plugin,
        text_size::plugin,
    ));
    // Bevy keeps messages until a fixed step has seen them, so they would pile up all through a pause.
    app.add_systems(Last, signal_message_update_system);
}
