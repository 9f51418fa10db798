//! What the player has selected, picked up and switched on.

pub mod captions;
pub mod layers;
pub mod panels;
pub mod selection;
pub mod shortcuts;
pub mod tools;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        shortcuts::plugin,
        selection::plugin,
        tools::plugin,
        layers::plugin,
        panels::plugin,
        captions::plugin,
    ));
}
