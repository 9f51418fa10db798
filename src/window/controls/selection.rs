//! The cell, ant or colony that is inspected, and whether the camera keeps to it.

use bevy::prelude::*;

use super::panels::{PanelAction, Tab};
use crate::basics::grid::Cell;
use crate::battle::AntId;
use crate::window::base::action::Action;
use crate::window::base::events::MatchOpened;
use crate::window::base::map_camera::CameraMove;
use crate::window::base::schedules::{ActionSystems, HandleActions};
use crate::window::screens::live::LiveMatch;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Selection>().add_message::<SelectionAction>();
    app.add_systems(
        HandleActions,
        (stop_following_when_moved, select, clear_selection.run_if(on_message::<MatchOpened>), follow_its_log)
            .chain()
            .in_set(ActionSystems::Choices),
    );
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selected {
    Cell(Cell),
    Ant(AntId),
    Colony(usize),
}

#[derive(Message, Clone, Copy)]
pub enum SelectionAction {
    Select(Option<Selected>),
    /// Selects an ant, and keeps the camera on it.
    Follow(AntId),
    ToggleFollow,
}

impl Action for SelectionAction {}

#[derive(Resource, Default)]
pub struct Selection {
    selected: Option<Selected>,
    is_followed: bool,
}

impl Selection {
    pub fn get(&self) -> Option<Selected> {
        self.selected
    }

    pub fn is_followed(&self) -> bool {
        self.is_followed
    }
}

fn stop_following_when_moved(mut moves: MessageReader<CameraMove>, mut selection: ResMut<Selection>) {
    for camera_move in moves.read() {
        let keeps_its_centre = matches!(camera_move, CameraMove::Resize(_) | CameraMove::Zoom(..));
        if !keeps_its_centre {
            selection.is_followed = false;
        }
    }
}

fn select(mut actions: MessageReader<SelectionAction>, mut selection: ResMut<Selection>, mut commands: Commands) {
    for action in actions.read() {
        match *action {
            SelectionAction::Select(None) => *selection = Selection::default(),
            SelectionAction::Select(selected) => {
                *selection = Selection { selected, is_followed: false };
                commands.write_message(PanelAction::ShowTab(Tab::Inspect));
            }
            SelectionAction::Follow(ant) => {
                *selection = Selection { selected: Some(Selected::Ant(ant)), is_followed: true };
                commands.write_message(PanelAction::ShowTab(Tab::Inspect));
            }
            SelectionAction::ToggleFollow => {
                selection.is_followed = !selection.is_followed;
                commands.write_message(PanelAction::ShowTab(Tab::Inspect));
            }
        }
    }
}

fn clear_selection(mut selection: ResMut<Selection>) {
    *selection = Selection::default();
}

/// All that the selected ant logs is shown, however much its sisters log.
fn follow_its_log(selection: Res<Selection>, live: Option<Res<LiveMatch>>) {
    let Some(live) = live else { return };
    let ant = match selection.selected {
        Some(Selected::Ant(ant)) => Some(ant),
        Some(Selected::Cell(_) | Selected::Colony(_)) | None => None,
    };
    live.session().follow_log_of(ant);
}
