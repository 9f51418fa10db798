//! Asks for a file with the system's dialog, without holding up the match.

use std::time::Duration;

use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::tasks::futures::check_ready;

use super::files::FileAction;
use super::purpose::FilePurpose;
use crate::platform::Instant;
use crate::platform::dialog::{self, Picking};
use crate::window::base::action::Action;
use crate::window::base::schedules::{ActionSystems, HandleActions};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Dialog>().add_message::<DialogAction>();
    app.add_systems(
        HandleActions,
        (
            take_picked_file.in_set(ActionSystems::Input),
            (close_when_file_is_used, open_or_close).chain().in_set(ActionSystems::Desktop),
        ),
    );
}

/// Nobody cancels a dialog this fast, so a quicker answer means that the desktop has none.
const QUICKEST_CANCEL: Duration = Duration::from_millis(700);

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
    System {
        purpose: FilePurpose,
        opened: Instant,
        picking: Picking,
    },
    /// The file's name is typed into the window instead.
    Typed(FilePurpose),
}

fn close_when_file_is_used(mut actions: MessageReader<FileAction>, mut dialog: ResMut<Dialog>) {
    for action in actions.read() {
        if matches!(action, FileAction::Use(..)) && matches!(*dialog, Dialog::Typed(_)) {
            *dialog = Dialog::Closed;
        }
    }
}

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
