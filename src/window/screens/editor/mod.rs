//! The map editor. An unsaved map waits behind any other screen, and is only discarded when asked twice.

mod edited_map;
mod rescue;

use std::time::Duration;

use bevy::prelude::*;

pub use edited_map::EditedMap;

use super::next_match::NextMatch;
use crate::window::base::actions::{ActionSystems, PlayerAction};
use crate::window::base::choices::FileAction;
use crate::window::base::events::{FileSaved, MatchJumped, MatchOpened};
use crate::window::base::notices::Notice;
use crate::window::base::screen::Screen;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Warned>()
        .add_systems(PreUpdate, (note_saving, edit, open_or_close).chain().in_set(ActionSystems::Apply))
        .add_systems(OnEnter(Screen::Live), put_away)
        .add_systems(OnEnter(Screen::Replay), put_away);
}

/// The last warning of lost work, and until when it counts. It outlasts its notice, as asking
/// again may take a trip through a file dialog.
#[derive(Resource, Default)]
struct Warned(Option<(&'static str, Duration)>);

impl Warned {
    /// Whether that very warning was given just before.
    fn confirm_twice(&mut self, warning: &'static str, now: Duration) -> bool {
        let is_confirmed = self.0.take().is_some_and(|(given, until)| given == warning && now < until);
        self.0 = (!is_confirmed).then_some((warning, now + Duration::from_secs(60)));
        is_confirmed
    }
}

fn open_or_close(
    mut actions: MessageReader<PlayerAction>,
    mut edited: Option<ResMut<EditedMap>>,
    (mut warned, time): (ResMut<Warned>, Res<Time<Real>>),
    next_match: Res<NextMatch>,
    mut next: ResMut<NextState<Screen>>,
    mut commands: Commands,
) {
    for action in actions.read() {
        let warning = match action {
            PlayerAction::Edit(_) => Some("The edited map is not saved. Ask again to discard it."),
            PlayerAction::Close => Some("The edited map is not saved. Close again to discard it."),
            PlayerAction::ReturnToEditor if edited.is_some() => None,
            _ => continue,
        };
        if let Some((warning, edited)) = warning.zip(edited.as_mut().filter(|edited| edited.is_unsaved())) {
            if !warned.confirm_twice(warning, time.elapsed()) {
                commands.write_message(Notice::warning(warning));
                continue;
            }
            edited.release();
        }
        match action {
            PlayerAction::Close => {
                commands.write_message(AppExit::Success);
                continue;
            }
            PlayerAction::Edit(map) => {
                commands.insert_resource(EditedMap::new(map.clone(), &next_match.setup().settings))
            }
            _ => {}
        }
        commands.write_message(MatchOpened);
        next.set(Screen::Editor);
    }
}

fn edit(
    mut actions: MessageReader<PlayerAction>,
    screen: Res<State<Screen>>,
    mut edited: Option<ResMut<EditedMap>>,
    mut warned: ResMut<Warned>,
    mut jumped: MessageWriter<MatchJumped>,
    mut notices: MessageWriter<Notice>,
) {
    for action in actions.read() {
        let Some(edited) = edited.as_mut().filter(|_| **screen == Screen::Editor) else { continue };
        let (mut outcome, anthills) = (Ok(()), edited.map().nests.len());
        match *action {
            PlayerAction::Paint { brush, centre, radius } => outcome = edited.paint(brush, centre, radius),
            PlayerAction::EndStroke => edited.end_stroke(),
            // An undo in the same frame may have taken the anthill away.
            PlayerAction::PutAnthill(index, cell) if index < Some(anthills) => {
                outcome = edited.put_anthill(index, cell)
            }
            PlayerAction::RemoveAnthill(index) if index < anthills => edited.remove_anthill(index),
            PlayerAction::SetMirror(mirror) => edited.mirror = mirror,
            PlayerAction::Undo => edited.undo(),
            PlayerAction::Redo => edited.redo(),
            _ => continue,
        }
        warned.0 = None;
        notices.write_batch(Notice::of_failure(outcome));
        if !matches!(action, PlayerAction::Paint { .. } | PlayerAction::EndStroke) {
            jumped.write(MatchJumped);
        }
    }
}

fn note_saving(mut saved: MessageReader<FileSaved>, screen: Res<State<Screen>>, edited: Option<ResMut<EditedMap>>) {
    let is_saved = saved.read().filter(|saved| saved.0 == FileAction::SaveMap).count() > 0;
    if let Some(mut edited) = edited.filter(|_| is_saved && **screen == Screen::Editor) {
        edited.release();
    }
}

fn put_away(edited: Option<ResMut<EditedMap>>, mut commands: Commands) {
    match edited {
        Some(mut edited) if edited.is_unsaved() => edited.end_stroke(),
        _ => commands.remove_resource::<EditedMap>(),
    }
}
