//! All that reaches outside the window.

mod capture;
pub mod clip;
pub mod dialog;
pub mod files;
mod monitor;
pub mod preferences;
mod preferences_file;
pub mod screenshot;
pub mod sound;

use bevy::prelude::*;
use bevy::window::WindowCloseRequested;

use super::base::actions::{ActionSystems, PlayerAction};
use super::base::choices::FileAction;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        dialog::plugin,
        files::plugin,
        monitor::plugin,
        screenshot::plugin,
        clip::plugin,
        preferences::plugin,
        sound::plugin,
    ))
    .add_systems(PreUpdate, read_window_events.in_set(ActionSystems::Read));
}

fn read_window_events(
    mut drops: MessageReader<FileDragAndDrop>,
    mut close_requests: MessageReader<WindowCloseRequested>,
    mut actions: MessageWriter<PlayerAction>,
) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            actions.write(PlayerAction::UseFile(FileAction::Open, path_buf.clone()));
        }
    }
    actions.write_batch(close_requests.read().last().map(|_| PlayerAction::Close));
}
