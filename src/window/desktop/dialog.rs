//! Asks for a file with the system's dialog, without holding up the match.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{IoTaskPool, Task};
use bevy::winit::WINIT_WINDOWS;

use crate::window::base::actions::{ActionSystems, PlayerAction};
use crate::window::base::choices::FileAction;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Dialog>()
        .add_systems(PreUpdate, (poll.in_set(ActionSystems::Read), obey.in_set(ActionSystems::Apply)));
}

/// Nobody cancels this fast: there is no dialog on this desktop.
const NO_DIALOG: Duration = Duration::from_millis(700);

#[derive(Resource, Default)]
pub enum Dialog {
    #[default]
    Closed,
    System(FileAction, Instant, Task<Option<PathBuf>>),
    /// The path is typed into the window instead.
    Typed(FileAction),
}

/// On the main thread, as macOS demands.
fn obey(_: NonSendMarker, mut actions: MessageReader<PlayerAction>, mut dialog: ResMut<Dialog>) {
    for action in actions.read() {
        match (action, &*dialog) {
            (_, Dialog::System(..)) => {}
            (&PlayerAction::AskForFile(purpose), _) => *dialog = Dialog::System(purpose, Instant::now(), ask(purpose)),
            (PlayerAction::CancelDialog | PlayerAction::UseFile(..), _) => *dialog = Dialog::Closed,
            _ => {}
        }
    }
}

fn ask(purpose: FileAction) -> Task<Option<PathBuf>> {
    async fn path_of(picked: impl Future<Output = Option<rfd::FileHandle>>) -> Option<PathBuf> {
        picked.await.map(|file| file.path().to_owned())
    }
    let mut dialog = rfd::AsyncFileDialog::new().set_title(purpose.title());
    // Windows takes a missing ending from the filter.
    if let Some(ending) = purpose.ending() {
        dialog = dialog.add_filter(format!("*.{ending}"), &[ending]);
    }
    // Without a parent, it can fall behind the game.
    let dialog = WINIT_WINDOWS.with_borrow(|open| match open.windows.values().next() {
        Some(window) => dialog.set_parent(&**window),
        None => dialog,
    });
    match purpose.suggested_name() {
        Some(name) => IoTaskPool::get().spawn(path_of(dialog.set_file_name(name).save_file())),
        None => IoTaskPool::get().spawn(path_of(dialog.pick_file())),
    }
}

fn poll(mut dialog: ResMut<Dialog>, mut actions: MessageWriter<PlayerAction>) {
    let Dialog::System(purpose, opened, task) = &mut *dialog else { return };
    let Some(picked) = check_ready(task) else { return };
    let is_missing = picked.is_none() && opened.elapsed() < NO_DIALOG;
    actions.write_batch(picked.map(|path| PlayerAction::UseFile(*purpose, path)));
    *dialog = if is_missing { Dialog::Typed(*purpose) } else { Dialog::Closed };
}
