//! Asks for a file, without holding up the match.

use bevy::prelude::*;

use super::files::FileAction;
use super::purpose::FilePurpose;
use crate::window::base::action::Action;
use crate::window::base::schedules::{ActionSystems, HandleActions};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Dialog>().add_message::<DialogAction>();
    app.add_systems(HandleActions, close_when_file_is_used.in_set(ActionSystems::Desktop));
}

/// A desktop answers these with the system's dialog, and a page with the browser's picker or a download.
#[derive(Message, Clone, Copy)]
pub enum DialogAction {
    AskForFile(FilePurpose),
    Close,
}

impl Action for DialogAction {}

#[derive(Resource, Default)]
pub enum Dialog {
    #[default]
    Closed,
    #[cfg(not(target_family = "wasm"))]
    System { purpose: FilePurpose, opened: crate::platform::Instant, picking: crate::platform::dialog::Picking },
    /// The file's name is typed into the window instead.
    #[cfg_attr(target_family = "wasm", allow(dead_code, reason = "every browser has a picker"))]
    Typed(FilePurpose),
}

pub(super) fn close_when_file_is_used(mut actions: MessageReader<FileAction>, mut dialog: ResMut<Dialog>) {
    for action in actions.read() {
        if matches!(action, FileAction::Use(..)) && matches!(*dialog, Dialog::Typed(_)) {
            *dialog = Dialog::Closed;
        }
    }
}
