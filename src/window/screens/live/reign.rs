//! What follows from the player's becoming a queen, and from the end of that match.

use bevy::prelude::*;

use super::background_run::BackgroundRun;
use super::last_setup::LastSetup;
use super::live_match::LiveMatch;
use crate::window::base::action::any;
use crate::window::base::events::{MatchOpened, ReignChanged};
use crate::window::base::pace::PaceRequest;

#[derive(Clone, Copy, PartialEq)]
pub struct Reign {
    colony: usize,
    is_over: bool,
}

/// The crown is read from the match itself, as a changed past can take one away or give one.
pub fn note_crown(live: If<Res<LiveMatch>>, mut last: ResMut<LastSetup>) {
    if live.playback().is_none() && !live.game().is_over() {
        last.crown = live.player_colony();
    }
}

pub fn announce_reign(
    mut opened: MessageReader<MatchOpened>,
    live: Option<Res<LiveMatch>>,
    last: Res<LastSetup>,
    mut announced: Local<Option<Reign>>,
    mut commands: Commands,
) {
    let reign = match (live, last.crown) {
        (Some(live), Some(colony)) => Some(Reign { colony, is_over: live.session().game().is_over() }),
        _ => None,
    };
    let begins_again = any(&mut opened) && reign.is_some();
    if reign == *announced && !begins_again {
        return;
    }
    *announced = reign;

    let has_fog = last.challenge.as_ref().is_none_or(|challenge| challenge.fog);
    if let Some(Reign { colony, is_over: false }) = reign {
        commands.write_message(ReignChanged { colony: Some(colony), has_fog });
        commands.write_message(PaceRequest::AtMostNormalSpeed);
    } else {
        // At the end the fog lifts, to show what was missed.
        commands.write_message(ReignChanged { colony: None, has_fog });
    }
}

pub fn play_seat_with_own_queen(mut live: ResMut<LiveMatch>, last: Res<LastSetup>) {
    let is_due = last.crown.is_some() && live.session().game().is_over() && live.with_own_queen().is_none();
    // A match that can't be repeated, such as one with a bot's program, goes without this comparison.
    if is_due && let Ok(run) = live.run.again(|_, change| !change.is_of_queen()) {
        live.bypass_change_detection().other_runs.with_own_queen = Some(BackgroundRun::finish(run));
    }
}
