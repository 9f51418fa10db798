//! What follows from the player's becoming a queen, and from the end of that match.

use bevy::prelude::*;

use super::last_setup::LastSetup;
use super::live_match::LiveMatch;
use crate::watch::BackgroundRun;
use crate::window::base::events::{MatchOpened, ReignChanged};
use crate::window::base::pace::PaceRequest;
use crate::window::base::screen::Screen;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, (note_crown, announce, play_with_own_queen.run_if(in_state(Screen::Live))).chain());
}

/// From the match itself, as a changed past can take a crown or give one.
fn note_crown(live: If<Res<LiveMatch>>, mut last: ResMut<LastSetup>) {
    if live.playback().is_none() && !live.game().is_over() {
        last.crown = live.player_colony();
    }
}

fn announce(
    mut opened: MessageReader<MatchOpened>,
    (live, last): (Option<Res<LiveMatch>>, Res<LastSetup>),
    mut told: Local<Option<(usize, bool)>>,
    mut changes: MessageWriter<ReignChanged>,
    mut pace: MessageWriter<PaceRequest>,
) {
    let now = live.and_then(|live| Some((last.crown?, live.session().game().is_over())));
    let is_new_match = opened.read().count() > 0 && now.is_some();
    if std::mem::replace(&mut *told, now) != now || is_new_match {
        // At the end the fog lifts, to show what was missed.
        let colony = now.filter(|&(_, is_over)| !is_over).map(|(colony, _)| colony);
        changes.write(ReignChanged { colony, has_fog: last.challenge.as_ref().is_none_or(|challenge| challenge.fog) });
        pace.write_batch(colony.map(|_| PaceRequest::AtMostNormalSpeed));
    }
}

fn play_with_own_queen(mut live: ResMut<LiveMatch>, last: Res<LastSetup>) {
    if last.crown.is_some() && live.session().game().is_over() && live.with_own_queen.is_none() {
        let live = live.bypass_change_detection();
        live.with_own_queen = live.run.again(|_, change| !change.is_of_queen()).ok().map(BackgroundRun::finish);
    }
}
