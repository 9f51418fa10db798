//! Asks for a file with the desktop's own dialog.

use std::time::Duration;

use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::tasks::futures::check_ready;

use super::dialog::{Dialog, DialogAction, close_when_file_is_used};
use super::files::FileAction;
use crate::platform::{Instant, dialog};
use crate::window::base::schedules::{ActionSystems, HandleActions};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        HandleActions,
        (
            take_picked_file.in_set(ActionSystems::Input),
            open_or_close.after(close_when_file_is_used).in_set(ActionSystems::Desktop),
        ),
    );
}

/// Nobody cancels a dialog this fast, so a quicker answer means that the desktop has none.
const QUICKEST_CANCEL: Duration = Duration::from_millis(700);

/// The marker keeps this system on the main thread, where dialogs must be opened.
fn open_or_close(_: NonSendMarker, mut actions: MessageReader<DialogAction>, mut dialog: ResMut<Dialog>) {
    for action in actions.read() {
        // Only the player can close the system's dialog.
        if matches!(*dialog, Dialog::System { .. }) {
            continue;
        }
        *dialog = match *action {
            DialogAction::AskForFile(purpose) => {
                let picking = match purpose.suggested_name() {
                    Some(name) => dialog::pick_to_save(purpose.title(), name),
                    None => dialog::pick_to_open(purpose.title()),
                };
                Dialog::System { purpose, opened: Instant::now(), picking }
            }
            DialogAction::Close => Dialog::Closed,
        };
    }
}

fn take_picked_file(mut dialog: ResMut<Dialog>, mut commands: Commands) {
    let Dialog::System { purpose, opened, picking } = &mut *dialog else { return };
    let Some(picked) = check_ready(picking) else { return };
    *dialog = match picked {
        Some(file) => {
            commands.write_message(FileAction::Use(*purpose, file));
            Dialog::Closed
        }
        None if opened.elapsed() < QUICKEST_CANCEL => Dialog::Typed(*purpose),
        None => Dialog::Closed,
    };
}
