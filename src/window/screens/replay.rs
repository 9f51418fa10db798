//! A replay, which can be watched from any tick but not changed.

use bevy::prelude::*;

use super::live::LastSetup;
use crate::watch::Playback;
use crate::window::base::actions::{ActionSystems, PlayerAction};
use crate::window::base::events::{MatchJumped, MatchOpened, TickPlayed};
use crate::window::base::notices::Notice;
use crate::window::base::pace::{PaceRequest, TickSystems};
use crate::window::base::screen::Screen;

pub(super) fn plugin(app: &mut App) {
    let seeking = (obey, read_ahead_and_seek.run_if(in_state(Screen::Replay))).chain();
    app.add_systems(PreUpdate, (seeking, open).chain().in_set(ActionSystems::Apply))
        .add_systems(FixedUpdate, play_tick.in_set(TickSystems::Play).run_if(in_state(Screen::Replay)))
        .add_systems(OnEnter(Screen::Live), close)
        .add_systems(OnEnter(Screen::Editor), close);
}

#[derive(Resource, Deref)]
pub struct WatchedReplay(pub(super) Playback);

fn open(
    mut actions: MessageReader<PlayerAction>,
    last: Res<LastSetup>,
    mut next: ResMut<NextState<Screen>>,
    mut notices: MessageWriter<Notice>,
    mut commands: Commands,
) {
    for action in actions.read() {
        let PlayerAction::Watch(replay) = action else { continue };
        notices.write_batch(Notice::of_failure(Playback::new(replay.clone(), last.threads.clone()).map(|playback| {
            commands.insert_resource(WatchedReplay(playback));
            commands.write_message(MatchOpened).write_message(PaceRequest::NormalSpeed);
            next.set(Screen::Replay);
        })));
    }
}

fn obey(
    mut actions: MessageReader<PlayerAction>,
    screen: Res<State<Screen>>,
    mut replay: Option<ResMut<WatchedReplay>>,
    mut pace: MessageWriter<PaceRequest>,
    mut notices: MessageWriter<Notice>,
) {
    for action in actions.read() {
        let Some(replay) = replay.as_mut().filter(|_| **screen == Screen::Replay) else { continue };
        let (tick, request) = match *action {
            PlayerAction::Seek(tick) => (tick, None),
            PlayerAction::Step => (replay.position() + 1, None),
            PlayerAction::StepBack => (replay.position().saturating_sub(1), Some(PaceRequest::Pause)),
            PlayerAction::Restart => (0, Some(PaceRequest::Resume)),
            _ if action.changes_the_match() => {
                notices.write(Notice::info("A replay can't be changed."));
                continue;
            }
            _ => continue,
        };
        replay.0.seek(tick);
        pace.write_batch(request);
    }
}

fn read_ahead_and_seek(mut replay: ResMut<WatchedReplay>, mut jumped: MessageWriter<MatchJumped>) {
    if replay.bypass_change_detection().0.work() {
        replay.set_changed();
        jumped.write(MatchJumped);
    }
}

fn play_tick(mut replay: ResMut<WatchedReplay>, mut played: MessageWriter<TickPlayed>) {
    if replay.bypass_change_detection().0.advance() {
        replay.set_changed();
        played.write(TickPlayed);
    }
}

fn close(mut commands: Commands) {
    commands.remove_resource::<WatchedReplay>();
}
