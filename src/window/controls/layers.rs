//! Which layers are drawn on the map.

use bevy::prelude::*;

use crate::window::base::actions::{ActionSystems, PlayerAction};
use crate::window::base::choices::Layers;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ShownLayers>().add_systems(PreUpdate, obey.in_set(ActionSystems::Apply));
}

#[derive(Resource, Default, Deref)]
pub struct ShownLayers(Layers);

fn obey(mut actions: MessageReader<PlayerAction>, mut shown: ResMut<ShownLayers>) {
    for action in actions.read() {
        if let PlayerAction::SetLayers(layers) = *action {
            shown.0 = layers;
        }
    }
}
