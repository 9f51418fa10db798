//! The window, as a list of plugins. Each folder uses only those above it.
//!
//! | Folder | Holds | May change |
//! |---|---|---|
//! | [`base`] | The screen state, the messages, the pace | Time |
//! | [`screens`] | The match, replay, map or side game that is on | Its own game |
//! | [`controls`] | Keys, and what the player has selected and switched on | Those choices |
//! | [`scene`] | The camera, and all that is drawn on the map | Its entities |
//! | [`desktop`] | Files, sound and screenshots | What is outside the window |
//! | [`ui`] | Panels and labels | Nothing: it sends [`base::actions::PlayerAction`]s |

mod app;
mod base;
mod controls;
mod desktop;
mod display;
mod scene;
mod screens;
#[cfg(test)]
mod tests;
mod ui;

use bevy::prelude::*;

pub use display::Display;
pub use screens::Opening;

use self::desktop::preferences::Preferences;
use self::screens::challenges::Challenges;
use crate::brains::Roster;
use crate::challenge::Bests;
use crate::error::{Error, Result};
use crate::files;

fn plugin(app: &mut App) {
    app.add_plugins((base::plugin, screens::plugin, controls::plugin, scene::plugin, desktop::plugin, ui::plugin));
}

/// Returns when the window is closed.
pub fn show(display: Display, opening: Opening, roster: &Roster) -> Result<()> {
    let folder = files::usual_folder();
    let preferences = Preferences::open(folder.as_deref());
    let mut app = display.into_app(preferences.window_size());
    app.add_plugins(plugin).insert_resource(preferences);
    app.insert_resource(Challenges::new(Bests::within(folder.as_deref())));
    opening.insert_into(&mut app, roster)?;
    app::run_systems_in_turn(&mut app);
    match app.run() {
        AppExit::Success => Ok(()),
        AppExit::Error(_) => Err(Error::failure("the window closed with the error above")),
    }
}
