//! A replay, which can be watched from any tick but not changed.

use std::sync::Arc;

use bevy::prelude::*;

use super::live::{LastSetup, LiveMatch, MatchChange};
use super::timeline::TimelineAction;
use crate::basics::error::Result;
use crate::replay::Replay;
use crate::watch::tracking::Playback;
use crate::window::base::action::Action;
use crate::window::base::events::{MatchJumped, MatchOpened, TickPlayed};
use crate::window::base::notices::Notice;
use crate::window::base::pace::{PaceRequest, StepAsked, TickSystems};
use crate::window::base::schedules::{ActionSystems, HandleActions};
use crate::window::base::screen::{Restart, Screen};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<WatchReplay>();
    app.add_systems(
        HandleActions,
        (move_through_time, refuse_changes, read_ahead_and_seek.run_if(in_state(Screen::Replay)), open_replay)
            .chain()
            .in_set(ActionSystems::OtherScreens),
    );
    app.add_systems(FixedUpdate, play_tick.in_set(TickSystems::Play).run_if(in_state(Screen::Replay)));
    app.add_systems(OnEnter(Screen::Live), close_replay);
    app.add_systems(OnEnter(Screen::Editor), close_replay);
}

#[derive(Message, Clone)]
pub enum WatchReplay {
    /// The recording of the live match, which ends there.
    OfLiveMatch,
    Given(Arc<Replay>),
}

impl Action for WatchReplay {
    fn discards_work(&self) -> bool {
        true
    }
}

#[derive(Resource, Deref)]
pub struct WatchedReplay {
    playback: Playback,
}

impl WatchedReplay {
    pub fn new(playback: Playback) -> Self {
        info!(seed = playback.replay().seed, "opened a replay");
        Self { playback }
    }
}

fn open_replay(
    mut actions: MessageReader<WatchReplay>,
    live: Option<Res<LiveMatch>>,
    last: Res<LastSetup>,
    mut commands: Commands,
) {
    let Some(action) = actions.read().last() else { return };
    let replay: Result<_> = match action {
        WatchReplay::Given(replay) => Ok(replay.clone()),
        WatchReplay::OfLiveMatch => {
            let Some(live) = live else { return };
            live.session().replay().and_then(Replay::from_bytes)
        }
    };
    match replay.and_then(|replay| Playback::new(replay, last.threads.clone())) {
        Ok(playback) => {
            commands.insert_resource(WatchedReplay::new(playback));
            commands.write_message(MatchOpened);
            commands.write_message(PaceRequest::NormalSpeed);
            commands.set_state(Screen::Replay);
        }
        Err(error) => {
            commands.write_message(Notice::of_error(error));
        }
    }
}

fn move_through_time(
    mut actions: MessageReader<TimelineAction>,
    mut steps: MessageReader<StepAsked>,
    mut restarts: MessageReader<Restart>,
    screen: Res<State<Screen>>,
    replay: Option<ResMut<WatchedReplay>>,
    mut commands: Commands,
) {
    let (Screen::Replay, Some(mut replay)) = (**screen, replay) else {
        // These were meant for another screen, and must not wait for this one.
        actions.clear();
        steps.clear();
        restarts.clear();
        return;
    };
    for action in actions.read() {
        match *action {
            TimelineAction::Seek(tick) => replay.playback.seek(tick),
            TimelineAction::StepBack => {
                let tick = replay.position().saturating_sub(1);
                replay.playback.seek(tick);
                commands.write_message(PaceRequest::Pause);
            }
            // A replay has no present to catch up with, and only one way to go.
            TimelineAction::CatchUp | TimelineAction::Branch => {}
        }
    }
    for _ in steps.read() {
        let tick = replay.position() + 1;
        replay.playback.seek(tick);
    }
    for _ in restarts.read() {
        replay.playback.seek(0);
        commands.write_message(PaceRequest::Resume);
    }
}

fn refuse_changes(mut changes: MessageReader<MatchChange>, screen: Res<State<Screen>>, mut commands: Commands) {
    for change in changes.read() {
        let is_meant_for_it = match change {
            MatchChange::TakeQueen(_) | MatchChange::Queen(_) | MatchChange::Paint { .. } => true,
            // These are for the next match.
            MatchChange::Setting(..) | MatchChange::Dials(..) => false,
        };
        if is_meant_for_it && **screen == Screen::Replay {
            commands.write_message(Notice::info("A replay can't be changed."));
        }
    }
}

fn read_ahead_and_seek(mut replay: ResMut<WatchedReplay>, mut commands: Commands) {
    if replay.bypass_change_detection().playback.work() {
        replay.set_changed();
        commands.write_message(MatchJumped);
    }
}

fn play_tick(mut replay: ResMut<WatchedReplay>, mut commands: Commands) {
    if replay.bypass_change_detection().playback.advance() {
        replay.set_changed();
        commands.write_message(TickPlayed);
    }
}

fn close_replay(mut commands: Commands) {
    commands.remove_resource::<WatchedReplay>();
}
