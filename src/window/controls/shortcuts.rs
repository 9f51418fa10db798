//! Actions that stand for others, by what is selected and open.

use bevy::prelude::*;

use super::panels::PanelState;
use super::selection::Selection;
use super::tools::Tools;
use crate::settings::TICKS_PER_SECOND;
use crate::window::base::actions::{ActionSystems, PlayerAction};
use crate::window::base::choices::{Selected, Tool};
use crate::window::base::map_camera::{CameraMove, scene_at};
use crate::window::base::pace::PaceRequest;
use crate::window::base::screen::Screen;
use crate::window::screens::live::LiveMatch;
use crate::window::screens::shown::ShownMatch;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, (resolve, visit).after(ActionSystems::Read).before(ActionSystems::Resolve));
}

fn resolve(
    mut actions: MessageReader<PlayerAction>,
    screen: Res<State<Screen>>,
    shown: ShownMatch,
    (panels, selection, tools): (Res<PanelState>, Res<Selection>, Res<Tools>),
    mut commands: Commands,
) {
    for action in actions.read() {
        commands.write_message(match action {
            PlayerAction::ToggleQueen if shown.live().and_then(LiveMatch::player_colony).is_some() => {
                PlayerAction::TakeQueen(None)
            }
            PlayerAction::ToggleQueen => PlayerAction::TakeQueen(Some(match selection.get() {
                Some(Selected::Colony(colony)) => colony,
                Some(Selected::Ant(ant)) => ant.colony(),
                Some(Selected::Cell(_)) | None => 0,
            })),
            PlayerAction::BackOut if panels.shows_help() => PlayerAction::ToggleHelp,
            PlayerAction::BackOut if screen.hides_match() => PlayerAction::ReturnToBattle,
            PlayerAction::BackOut if panels.shows_result(shown.game()) => PlayerAction::DismissResult,
            PlayerAction::BackOut if tools.tool() != Tool::Pointer => PlayerAction::ChooseTool(Tool::Pointer),
            PlayerAction::BackOut => PlayerAction::Select(None),
            _ => continue,
        });
    }
}

/// A match that is running starts a little early, so that the camera is there in time.
fn visit(mut actions: MessageReader<PlayerAction>, time: Res<Time<Virtual>>, mut commands: Commands) {
    for action in actions.read() {
        if let PlayerAction::Visit(tick, cell) = *action {
            let early = if time.is_paused() { 0 } else { 3 * TICKS_PER_SECOND };
            commands.write_message(PlayerAction::Seek(tick.saturating_sub(early)));
            commands.write_message(PlayerAction::Camera(CameraMove::GlideTo(scene_at(cell))));
            commands.write_message(PlayerAction::DismissResult).write_message(PaceRequest::AtMostNormalSpeed);
        }
    }
}
