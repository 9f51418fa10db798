//! A match as it is played, with all that the player does to it.

mod background_run;
mod changes;
mod last_setup;
mod leaving;
mod live_match;
mod past;
mod reign;
mod rewind;
mod starting;

use bevy::prelude::*;

pub use changes::{MatchChange, QueenAction};
pub use last_setup::LastSetup;
pub use leaving::RunLeft;
pub use live_match::LiveMatch;
pub use starting::StartMatch;

use crate::window::base::events::TickPlayed;
use crate::window::base::notices::Notice;
use crate::window::base::pace::{PaceRequest, TickSystems};
use crate::window::base::schedules::{ActionSystems, HandleActions, UpdateSystems};
use crate::window::base::screen::Screen;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(leaving::plugin);
    app.add_message::<StartMatch>().add_message::<MatchChange>();
    app.add_systems(
        HandleActions,
        (
            past::move_through_time,
            starting::rematch_on_restart,
            starting::start_match,
            changes::change_match,
            past::play_branch.run_if(in_state(Screen::Live)),
        )
            .chain()
            .in_set(ActionSystems::LiveMatch),
    );
    app.add_systems(FixedUpdate, play_tick.in_set(TickSystems::Play).run_if(in_state(Screen::Live)));
    app.add_systems(
        Update,
        (
            (look_after_session, reign::play_seat_with_own_queen, poll_other_runs)
                .chain()
                .run_if(in_state(Screen::Live)),
            reign::note_crown,
            reign::announce_reign,
        )
            .chain()
            .in_set(LiveSystems)
            .in_set(UpdateSystems::Screens),
    );
}

/// The systems of `Update` that change the live match. Other screens read it after them.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LiveSystems;

// The systems below mark `LiveMatch` as changed only when the map may look different, as the scene redraws on that.

fn play_tick(mut live: ResMut<LiveMatch>, mut played: MessageWriter<TickPlayed>) {
    if live.bypass_change_detection().advance() {
        live.set_changed();
        played.write(TickPlayed);
    }
}

fn look_after_session(mut live: ResMut<LiveMatch>, mut commands: Commands) {
    let live = live.bypass_change_detection();
    let warnings = live.run.session_mut().take_warnings();
    if !warnings.is_empty() {
        commands.write_message(Notice::warning(warnings.join("\n")));
    }
    // What the player does in the middle of a tick takes effect at its end, so a pause must let it end.
    if !live.session().held_back().is_empty() && live.playback().is_none() {
        commands.write_message(PaceRequest::FinishTick);
    }
    if live.session().game().is_over()
        && let Some(notice) = live.save_recording()
    {
        commands.write_message(notice);
    }
}

fn poll_other_runs(mut live: ResMut<LiveMatch>) {
    let others = &mut live.bypass_change_detection().other_runs;
    if let Some(run) = &mut others.first {
        run.poll();
    }
    if let Some(run) = &mut others.with_own_queen {
        run.poll();
    }
}
