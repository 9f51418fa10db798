//! Actions that stand for several others, or whose meaning depends on what is selected and open.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::panels::{PanelAction, PanelState, Tab};
use super::selection::{Selected, Selection, SelectionAction};
use super::tools::{Tool, ToolAction, Tools};
use crate::basics::grid::Cell;
use crate::basics::limits::TICKS_PER_SECOND;
use crate::battle::AntId;
use crate::window::base::action::Action;
use crate::window::base::map_camera::{CameraMove, centre_of, scene_at};
use crate::window::base::pace::PaceRequest;
use crate::window::base::schedules::{ActionSystems, HandleActions};
use crate::window::base::screen::{Screen, ScreenAction};
use crate::window::screens::live::{LiveMatch, MatchChange};
use crate::window::screens::shown::ShownGame;
use crate::window::screens::timeline::TimelineAction;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Shortcut>();
    app.add_systems(HandleActions, expand_shortcuts.in_set(ActionSystems::Shortcuts));
}

/// A running match is visited this much early, so that the camera is there in time.
const EARLY_TICKS: u32 = 3 * TICKS_PER_SECOND;

#[derive(Message, Clone, Copy)]
pub enum Shortcut {
    /// Takes the selected colony's queen, or hands the player's back.
    ToggleQueen,
    /// Closes whatever is uppermost.
    BackOut,
    /// Goes to a tick and a place.
    Visit(u32, Cell),
    /// Pauses at a tick, with the camera and the inspector on an ant.
    VisitAnt(u32, AntId),
}

impl Action for Shortcut {}

/// All that decides what a shortcut means.
#[derive(SystemParam)]
struct Situation<'w> {
    screen: Res<'w, State<Screen>>,
    game: ShownGame<'w>,
    live: Option<Res<'w, LiveMatch>>,
    panels: Res<'w, PanelState>,
    selection: Res<'w, Selection>,
    tools: Res<'w, Tools>,
    time: Res<'w, Time<Virtual>>,
}

fn expand_shortcuts(mut shortcuts: MessageReader<Shortcut>, now: Situation, mut commands: Commands) {
    for shortcut in shortcuts.read() {
        match *shortcut {
            Shortcut::ToggleQueen => toggle_queen(&now, &mut commands),
            Shortcut::BackOut => back_out(&now, &mut commands),
            Shortcut::Visit(tick, cell) => visit(tick, cell, &now, &mut commands),
            Shortcut::VisitAnt(tick, ant) => visit_ant(tick, ant, &now, &mut commands),
        }
    }
}

fn toggle_queen(now: &Situation, commands: &mut Commands) {
    let is_queen = now.live.as_ref().is_some_and(|live| live.player_colony().is_some());
    let selected_colony = match now.selection.get() {
        Some(Selected::Colony(colony)) => colony,
        Some(Selected::Ant(ant)) => ant.colony(),
        Some(Selected::Cell(_)) | None => 0,
    };
    commands.write_message(MatchChange::TakeQueen(if is_queen { None } else { Some(selected_colony) }));
    commands.write_message(PanelAction::ShowTab(Tab::Play));
}

fn back_out(now: &Situation, commands: &mut Commands) {
    if now.panels.shows_help() {
        commands.write_message(PanelAction::ToggleHelp);
    } else if now.screen.hides_match() {
        commands.write_message(ScreenAction::ReturnToBattle);
    } else if now.panels.shows_result(&now.game) {
        commands.write_message(PanelAction::DismissResult);
    } else if now.tools.tool() != Tool::Pointer {
        commands.write_message(ToolAction::Choose(Tool::Pointer));
    } else {
        commands.write_message(SelectionAction::Select(None));
    }
}

fn visit(tick: u32, cell: Cell, now: &Situation, commands: &mut Commands) {
    let start = if now.time.is_paused() { tick } else { tick.saturating_sub(EARLY_TICKS) };
    commands.write_message(TimelineAction::Seek(start));
    commands.write_message(CameraMove::GlideTo(scene_at(cell)));
    commands.write_message(PanelAction::DismissResult);
    commands.write_message(PaceRequest::AtMostNormalSpeed);
}

fn visit_ant(tick: u32, ant: AntId, now: &Situation, commands: &mut Commands) {
    commands.write_message(TimelineAction::Seek(tick));
    commands.write_message(PaceRequest::Pause);
    commands.write_message(PanelAction::DismissResult);
    // This move only zooms in. Where the ant was is known once the seek has arrived, and following takes the camera there.
    commands.write_message(CameraMove::CloseIn(centre_of(now.game.colony(ant.colony()).nest)));
    commands.write_message(SelectionAction::Follow(ant));
}
