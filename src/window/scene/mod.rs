//! All that is drawn on the map, in a world whose unit is a cell. It only reads the match.

mod anthills;
pub mod ants;
pub mod battles;
pub mod camera;
pub mod director;
pub mod effects;
pub mod flags;
pub mod fog;
mod follow;
mod ground;
pub mod heaps;
mod pen;
mod pheromone;
pub mod radius;
mod region;
mod relay;
mod relief;
pub mod roads;
mod selected;
mod soil;
mod sprites;
pub mod territory;
mod view;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((view::plugin, camera::plugin, director::plugin, follow::plugin, sprites::plugin, pen::plugin));
    app.add_plugins((ground::plugin, heaps::plugin, anthills::plugin, ants::plugin, flags::plugin));
    app.add_plugins((
        effects::plugin,
        battles::plugin,
        relay::plugin,
        roads::plugin,
        radius::plugin,
        territory::plugin,
        fog::plugin,
        selected::plugin,
    ));
}
