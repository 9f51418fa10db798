//! All that passes between the game and its web page: files, the address, the result, and a hidden tab.

use bevy::prelude::*;

use super::dialog::DialogAction;
use super::files::FileAction;
use super::purpose::FilePurpose;
use crate::platform::{NamedFile, page};
use crate::window::base::events::{MatchEnded, MatchOpened};
use crate::window::base::pace::PaceRequest;
use crate::window::base::schedules::{ActionSystems, HandleActions, UpdateSystems};
use crate::window::screens::live::LastSetup;
use crate::window::screens::shown::{ShownGame, ShownSource};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        HandleActions,
        (read_page.in_set(ActionSystems::Input), ask_for_files.in_set(ActionSystems::Desktop)),
    );
    app.add_systems(
        Update,
        (
            show_game_once_drawn,
            write_address.run_if(resource_changed::<LastSetup>),
            write_result.run_if(on_message::<MatchEnded>.or_eager(on_message::<MatchOpened>)),
        )
            .in_set(UpdateSystems::Desktop),
    );
}

/// The first frames only lay the window out.
const FRAMES_UNTIL_DRAWN: u32 = 3;

fn read_page(mut commands: Commands) {
    if let Some(file) = page::take_handed_file() {
        commands.write_message(FileAction::Use(FilePurpose::Open, file));
    }
    if page::take_was_hidden() {
        commands.write_message(PaceRequest::Pause);
    }
}

/// A file that is saved needs no dialog, as it becomes a download.
fn ask_for_files(mut actions: MessageReader<DialogAction>, mut commands: Commands) {
    for action in actions.read() {
        match *action {
            DialogAction::AskForFile(purpose) => match purpose.suggested_name() {
                Some(name) => {
                    commands.write_message(FileAction::Use(purpose, NamedFile::at(name)));
                }
                None => page::pick_file(),
            },
            DialogAction::Close => {}
        }
    }
}

fn show_game_once_drawn(mut frames: Local<u32>) {
    *frames = frames.saturating_add(1);
    if *frames == FRAMES_UNTIL_DRAWN {
        page::show_game();
    }
}

/// The address of a replay stays as it came.
fn write_address(last: Res<LastSetup>, source: ShownSource, mut written: Local<Option<Vec<(&'static str, String)>>>) {
    let options = last.link.clone().unwrap_or_default();
    if source.live().is_some() && written.as_ref() != Some(&options) {
        page::set_address(&options);
        *written = Some(options);
    }
}

fn write_result(game: ShownGame) -> Result {
    let json = if game.is_over() { Some(serde_json::to_string(&game.result())?) } else { None };
    page::show_result(json);
    Ok(())
}
