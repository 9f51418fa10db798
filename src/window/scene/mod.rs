//! All that is drawn on the map, in a world whose unit is a cell. The scene only reads the match.

mod anthills;
pub mod ants;
mod badges;
pub mod battles;
mod blur;
pub mod camera;
pub mod director;
pub mod effects;
pub mod flags;
pub mod fog;
mod follow;
mod ground;
mod ground_surface;
pub mod heaps;
mod noise;
mod outline;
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
    // These set the order of the rest, and lend them the means to draw.
    app.add_plugins((view::plugin, sprites::plugin, pen::plugin, ground_surface::plugin));
    // These decide what is in view.
    app.add_plugins((camera::plugin, director::plugin, follow::plugin));
    // These show what is on the board.
    app.add_plugins((ground::plugin, heaps::plugin, anthills::plugin, ants::plugin, badges::plugin, flags::plugin));
    // These show what is happening.
    app.add_plugins((effects::plugin, battles::plugin, relay::plugin, roads::plugin));
    // These show what the player has asked to see.
    app.add_plugins((radius::plugin, territory::plugin, fog::plugin, selected::plugin));
}
