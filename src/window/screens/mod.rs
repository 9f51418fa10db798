//! A plugin for each [`Screen`](super::base::screen::Screen) of the battle. Each owns its game, and nothing else changes it.

pub mod challenges;
pub mod comparison;
pub mod editor;
pub mod live;
pub mod next_match;
pub mod replay;
pub mod runs;
pub mod shown;
mod tick_events;
pub mod timeline;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        timeline::plugin,
        live::plugin,
        replay::plugin,
        next_match::plugin,
        editor::plugin,
        challenges::plugin,
        comparison::plugin,
        runs::plugin,
        tick_events::plugin,
    ));
}
