//! A match as it is played, with all that the player does to it.

mod changes;
mod last_setup;
mod live_match;
mod past;
mod reign;
mod rewind;

use std::thread::JoinHandle;

use bevy::prelude::*;

pub use last_setup::LastSetup;
pub use live_match::LiveMatch;

use crate::error::Error;
use crate::output;
use crate::replay::Replay;
use crate::window::base::actions::{ActionSystems, PlayerAction};
use crate::window::base::events::{MatchOpened, RunLeft, TickPlayed};
use crate::window::base::notices::Notice;
use crate::window::base::pace::{PaceRequest, TickSystems};
use crate::window::base::screen::Screen;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(reign::plugin)
        .init_resource::<EndingSessions>()
        .add_systems(
            PreUpdate,
            (
                past::seek.run_if(in_state(Screen::Live)),
                start_match,
                changes::obey,
                past::play_branch.run_if(in_state(Screen::Live)),
                rewatch,
            )
                .chain()
                .in_set(ActionSystems::Apply),
        )
        .add_systems(FixedUpdate, play_tick.in_set(TickSystems::Play).run_if(in_state(Screen::Live)))
        .add_systems(Update, look_after_session.run_if(in_state(Screen::Live)))
        .add_systems(OnEnter(Screen::Replay), leave_match)
        .add_systems(OnEnter(Screen::Editor), leave_match)
        .add_systems(Last, save_on_exit.run_if(on_message::<AppExit>));
}

/// A bot may take a while to exit, and only the window's own end waits for that.
#[derive(Resource, Default)]
struct EndingSessions(Vec<JoinHandle<()>>);

impl Drop for EndingSessions {
    fn drop(&mut self) {
        self.0.drain(..).for_each(|thread| drop(thread.join()));
    }
}

/// If the set-up is refused, the match that is on goes on.
fn start_match(
    mut actions: MessageReader<PlayerAction>,
    screen: Res<State<Screen>>,
    mut last: ResMut<LastSetup>,
    mut next: ResMut<NextState<Screen>>,
    mut notices: MessageWriter<Notice>,
    mut commands: Commands,
) {
    let asked = actions.read().filter_map(|action| match action {
        PlayerAction::Start(setup) => {
            Some(LastSetup::new((**setup).clone(), last.crown.filter(|_| last.challenge.is_none())))
        }
        PlayerAction::Spectate(setup) => Some(LastSetup::new((**setup).clone(), None)),
        PlayerAction::PlayChallenge(challenge) => Some(LastSetup::of_challenge(challenge.clone())),
        PlayerAction::Restart if matches!(**screen, Screen::Live | Screen::Editor) => Some(last.again()),
        _ => None,
    });
    let Some(mut asked) = asked.last() else { return };
    notices.write_batch(Notice::of_failure(asked.start().map(|run| {
        *last = asked;
        commands.run_system_cached(leave_match);
        commands.insert_resource(LiveMatch::new(run, last.challenge.clone()));
        commands.write_message(MatchOpened);
        match (&last.challenge, last.crown) {
            // So that the goal can be read.
            (Some(_), _) => _ = commands.write_message(PaceRequest::Pause),
            (_, Some(_)) => _ = commands.write_message(PaceRequest::AtMostNormalSpeed),
            _ => {}
        }
        if let Some(challenge) = last.challenge.as_ref().filter(|challenge| !challenge.left_out.is_empty()) {
            commands.write_message(Notice::warning(challenge.left_out.join("\n")));
        }
        next.set(Screen::Live);
    })));
}

fn rewatch(mut actions: MessageReader<PlayerAction>, live: Option<Res<LiveMatch>>, mut commands: Commands) {
    let is_asked = actions.read().filter(|action| matches!(action, PlayerAction::Rewatch)).count() > 0;
    match live.filter(|_| is_asked).map(|live| live.session().replay().and_then(Replay::from_bytes)) {
        Some(Ok(replay)) => _ = commands.write_message(PlayerAction::Watch(replay)),
        Some(Err(error)) => _ = commands.write_message(Notice::warning(error.to_string())),
        None => {}
    }
}

fn play_tick(mut live: ResMut<LiveMatch>, mut played: MessageWriter<TickPlayed>) {
    if live.bypass_change_detection().advance() {
        live.set_changed();
        played.write(TickPlayed);
    }
}

fn look_after_session(
    mut live: ResMut<LiveMatch>,
    mut notices: MessageWriter<Notice>,
    mut pace: MessageWriter<PaceRequest>,
) {
    let live = live.bypass_change_detection();
    let warnings = live.run.session_mut().take_warnings();
    if !warnings.is_empty() {
        notices.write(Notice::warning(warnings.join("\n")));
    }
    if !live.session().held_back().is_empty() && live.rewind.is_none() {
        pace.write(PaceRequest::FinishTick);
    }
    if live.session().game().is_over() {
        notices.write_batch(live.save_recording());
    }
}

fn leave_match(world: &mut World) {
    let Some(mut live) = world.remove_resource::<LiveMatch>() else { return };
    world.write_message_batch(live.save_recording());
    world.write_message(RunLeft { summary: live.summary(), is_first_of_match: false });
    let ending = &mut world.resource_mut::<EndingSessions>().0;
    ending.retain(|thread| !thread.is_finished());
    ending.push(std::thread::spawn(|| drop(live)));
}

fn save_on_exit(mut live: If<ResMut<LiveMatch>>, mut exit: MessageWriter<AppExit>) {
    let Some(notice) = live.bypass_change_detection().save_recording() else { return };
    if notice.is_error {
        output::tell_error(Error::failure(notice.text));
        exit.write(AppExit::error());
    } else {
        output::tell(notice.text);
    }
}
