//! A plugin for each [`Screen`](super::base::screen::Screen). Each owns its game, and nothing else changes it.

pub mod challenges;
pub mod comparison;
pub mod editor;
pub mod hunt;
pub mod live;
pub mod next_match;
mod opening;
pub mod replay;
pub mod runs;
pub mod shown;
pub mod simon;
mod tick_events;

use bevy::prelude::*;

pub use opening::Opening;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((live::plugin, replay::plugin, editor::plugin, hunt::plugin, simon::plugin));
    app.add_plugins((challenges::plugin, comparison::plugin, next_match::plugin, runs::plugin, tick_events::plugin));
}
