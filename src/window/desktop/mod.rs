//! All that reaches outside the window.

mod animation;
mod capture;
pub mod clip;
pub mod dialog;
pub mod files;
mod gif_encoder;
#[cfg(not(target_family = "wasm"))]
mod icon;
mod monitor;
mod opening_files;
#[cfg(target_family = "wasm")]
mod page;
pub mod preferences;
mod preferences_file;
pub mod purpose;
mod resting;
pub mod screenshot;
pub mod sound;
#[cfg(not(target_family = "wasm"))]
mod system_dialog;

use bevy::prelude::*;
use bevy::window::WindowCloseRequested;

use self::files::FileAction;
use self::purpose::FilePurpose;
use super::base::action::any;
use super::base::schedules::{ActionSystems, HandleActions};
use super::screens::editor::EditorAction;
use crate::platform::NamedFile;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        dialog::plugin,
        files::plugin,
        monitor::plugin,
        resting::plugin,
        screenshot::plugin,
        clip::plugin,
        preferences::plugin,
        sound::plugin,
    ));
    #[cfg(target_family = "wasm")]
    app.add_plugins(page::plugin);
    #[cfg(not(target_family = "wasm"))]
    app.add_plugins((icon::plugin, system_dialog::plugin));
    app.add_systems(HandleActions, read_window_events.in_set(ActionSystems::Input));
}

fn read_window_events(
    mut drops: MessageReader<FileDragAndDrop>,
    mut close_requests: MessageReader<WindowCloseRequested>,
    mut commands: Commands,
) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            commands.write_message(FileAction::Use(FilePurpose::Open, NamedFile::at(path_buf)));
        }
    }
    if any(&mut close_requests) {
        commands.write_message(EditorAction::CloseWindow);
    }
}
