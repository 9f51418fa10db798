//! The map editor. An unsaved map waits behind any other screen, and is only discarded when asked twice.

mod edited_map;
mod mirror;
#[cfg_attr(target_family = "wasm", path = "rescue_in_page.rs")]
mod rescue;

use std::sync::Arc;
use std::time::Duration;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

pub use edited_map::EditedMap;
pub use mirror::Mirror;

use super::next_match::NextMatch;
use crate::basics::error::Result;
use crate::basics::grid::Cell;
use crate::battle::Brush;
use crate::map::Map;
use crate::window::base::action::Action;
use crate::window::base::events::{MatchJumped, MatchOpened};
use crate::window::base::notices::Notice;
use crate::window::base::schedules::{ActionSystems, HandleActions};
use crate::window::base::screen::Screen;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LastWarning>();
    app.add_message::<EditorAction>().add_message::<MapEdit>();
    app.add_systems(HandleActions, (edit_map, open_or_close).chain().in_set(ActionSystems::OtherScreens));
    #[cfg(target_family = "wasm")]
    app.add_systems(PostStartup, take_up_left_over_map);
    app.add_systems(OnEnter(Screen::Live), put_map_away);
    app.add_systems(OnEnter(Screen::Replay), put_map_away);
}

/// A warning counts for longer than its notice shows, as asking again may take a trip through a file dialog.
const WARNING_TIME: Duration = Duration::from_secs(60);

#[derive(Message, Clone)]
pub enum EditorAction {
    Open(Arc<Map>),
    ReturnToUnsavedMap,
    /// The editor owns this, as only an unsaved map can stand in its way.
    CloseWindow,
}

impl Action for EditorAction {
    fn discards_work(&self) -> bool {
        matches!(self, Self::Open(_))
    }
}

/// What is done to the map while the editor is on screen.
#[derive(Message, Clone, Copy)]
pub enum MapEdit {
    Paint {
        brush: Brush,
        centre: Cell,
        radius: u32,
    },
    EndStroke,
    /// Moves the anthill with this index, or adds one.
    PutAnthill(Option<usize>, Cell),
    RemoveAnthill(usize),
    SetMirror(Mirror),
    Undo,
    Redo,
    MarkSaved,
}

impl Action for MapEdit {}

#[derive(Resource, Default, Deref, DerefMut)]
struct LastWarning(Option<Warning>);

struct Warning {
    text: &'static str,
    counts_until: Duration,
}

/// Guards an unsaved map against being lost by one action.
#[derive(SystemParam)]
struct UnsavedMap<'w> {
    edited: Option<ResMut<'w, EditedMap>>,
    last_warning: ResMut<'w, LastWarning>,
    time: Res<'w, Time<Real>>,
}

impl UnsavedMap<'_> {
    /// True if nothing would be lost, or the player has just been given this very warning. Otherwise it is given now.
    fn may_be_discarded(&mut self, warning: &'static str, commands: &mut Commands) -> bool {
        let Some(edited) = self.edited.as_mut().filter(|edited| edited.is_unsaved()) else { return true };
        let now = self.time.elapsed();
        let was_warned = self.last_warning.take().is_some_and(|last| last.text == warning && now < last.counts_until);
        if was_warned {
            edited.release();
        } else {
            **self.last_warning = Some(Warning { text: warning, counts_until: now + WARNING_TIME });
            commands.write_message(Notice::warning(warning));
        }
        was_warned
    }
}

fn open_or_close(
    mut actions: MessageReader<EditorAction>,
    mut unsaved: UnsavedMap,
    next_match: Res<NextMatch>,
    mut commands: Commands,
) {
    for action in actions.read() {
        match action {
            EditorAction::Open(map) => {
                if unsaved.may_be_discarded("The edited map is not saved. Ask again to discard it.", &mut commands) {
                    commands.insert_resource(EditedMap::new(map.clone(), &next_match.setup().settings));
                    show_editor(&mut commands);
                }
            }
            EditorAction::ReturnToUnsavedMap => {
                if unsaved.edited.is_some() {
                    show_editor(&mut commands);
                }
            }
            EditorAction::CloseWindow => {
                if unsaved.may_be_discarded("The edited map is not saved. Close again to discard it.", &mut commands) {
                    commands.write_message(AppExit::Success);
                }
            }
        }
    }
}

#[cfg(target_family = "wasm")]
fn take_up_left_over_map(next_match: Res<NextMatch>, mut commands: Commands) {
    let Some(map) = rescue::MapRescue::left_over() else { return };
    commands.insert_resource(EditedMap::new(map, &next_match.setup().settings).into_unsaved());
    commands.write_message(Notice::info("Your unsaved map waits in the File menu."));
}

fn show_editor(commands: &mut Commands) {
    commands.write_message(MatchOpened);
    commands.set_state(Screen::Editor);
}

fn edit_map(
    mut edits: MessageReader<MapEdit>,
    screen: Res<State<Screen>>,
    edited: Option<ResMut<EditedMap>>,
    mut last_warning: ResMut<LastWarning>,
    mut commands: Commands,
) {
    let (Screen::Editor, Some(mut edited)) = (**screen, edited) else { return edits.clear() };
    for &edit in edits.read() {
        // The warning was about the map as it was before.
        **last_warning = None;
        if let Err(error) = carry_out(edit, &mut edited) {
            commands.write_message(Notice::of_error(error));
        }
        // The scene follows a brush by itself, as it does in a live match.
        if !matches!(edit, MapEdit::Paint { .. } | MapEdit::EndStroke | MapEdit::MarkSaved) {
            commands.write_message(MatchJumped);
        }
    }
}

fn carry_out(edit: MapEdit, edited: &mut EditedMap) -> Result<()> {
    // An undo in the same frame may have taken an anthill away.
    let anthills = edited.map().nests.len();
    match edit {
        MapEdit::Paint { brush, centre, radius } => edited.paint(brush, centre, radius)?,
        MapEdit::EndStroke => edited.end_stroke(),
        MapEdit::PutAnthill(Some(index), _) | MapEdit::RemoveAnthill(index) if index >= anthills => {}
        MapEdit::PutAnthill(index, cell) => edited.put_anthill(index, cell)?,
        MapEdit::RemoveAnthill(index) => edited.remove_anthill(index),
        MapEdit::SetMirror(mirror) => edited.mirror = mirror,
        MapEdit::Undo => edited.undo(),
        MapEdit::Redo => edited.redo(),
        MapEdit::MarkSaved => edited.release(),
    }
    Ok(())
}

fn put_map_away(edited: Option<ResMut<EditedMap>>, mut commands: Commands) {
    match edited {
        Some(mut edited) if edited.is_unsaved() => edited.end_stroke(),
        _ => commands.remove_resource::<EditedMap>(),
    }
}
