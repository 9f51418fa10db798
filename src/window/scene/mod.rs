//! All that is drawn on the map, in a world whose unit is a cell. It only reads the match.

mod anthills;
pub mod ants;
pub mod camera;
pub mod effects;
pub mod flags;
mod follow;
mod ground;
mod heaps;
mod lines;
mod region;
mod relief;
mod sprites;
mod tile;
mod view;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((view::plugin, camera::plugin, follow::plugin, sprites::plugin));
    app.add_plugins((
        ground::plugin,
        heaps::plugin,
        anthills::plugin,
        ants::plugin,
        flags::plugin,
        effects::plugin,
        lines::plugin,
    ));
}
