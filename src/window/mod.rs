//! The window, as a list of plugins. Each folder uses only those above it in this table.
//!
//! | Folder | Holds | May change |
//! |---|---|---|
//! | [`base`] | The schedules, the screen state, the pace | Time |
//! | [`story`] | A run of a match, and what is told of it | Nothing: it has no plugin |
//! | [`screens`] | The match, replay, map or comparison that is on | Its own game |
//! | [`controls`] | What the player has selected and switched on | Those choices |
//! | [`scene`] | The camera, and all that is drawn on the map | Its entities |
//! | [`desktop`] | Files, sound and screenshots | What is outside the window |
//! | [`ui`] | Keys, the pointer, panels and labels | Nothing: it sends actions |
//! | [`hunt`], [`simon`] | A side game each | Its own game |

mod app;
mod base;
mod controls;
mod desktop;
mod hunt;
mod opening;
mod scene;
mod screens;
mod simon;
mod story;
#[cfg(test)]
mod tests;
mod ui;

use bevy::prelude::*;

pub use app::Display;
pub use opening::{Opening, OpeningPace};

use self::desktop::preferences::Preferences;
use self::screens::challenges::Challenges;
use crate::basics::error::{Error, Result};
use crate::brains::Roster;
use crate::challenge::Bests;
use crate::platform::NamedFile;

fn plugin(app: &mut App) {
    app.add_plugins((base::plugin, screens::plugin, controls::plugin, scene::plugin, desktop::plugin, ui::plugin));
    app.add_plugins((hunt::plugin, simon::plugin));
}

/// Adds the whole game to an app that has Bevy's own plugins. Players and tests both come through here.
fn add_game(app: &mut App, opening: Opening, roster: &Roster) -> Result<()> {
    app.add_plugins(plugin);
    opening.insert_into(app, roster)?;
    base::execution::forbid_ambiguous_orders(app);
    base::execution::run_systems_in_turn(app);
    Ok(())
}

/// Returns when the window is closed. In a browser it returns at once, and the game goes on.
pub fn show(display: Display, opening: Opening, pace: OpeningPace, roster: &Roster) -> Result<()> {
    let folder = NamedFile::own_folder();
    let preferences = Preferences::open(folder.as_ref());
    let mut app = display.into_app(preferences.window_size());
    app.insert_resource(preferences);
    app.insert_resource(Challenges::new(Bests::within(folder.as_ref())));
    add_game(&mut app, opening, roster)?;
    pace.ask_for(app.world_mut());
    match app.run() {
        AppExit::Success => Ok(()),
        AppExit::Error(_) => Err(Error::failure("the window closed with the error above")),
    }
}
