//! Starts a live match in place of whatever is on.

use std::sync::Arc;

use bevy::prelude::*;

use super::last_setup::LastSetup;
use super::leaving::leave_match;
use super::live_match::LiveMatch;
use crate::challenge::Challenge;
use crate::play::setup::Setup;
use crate::window::base::action::{Action, any};
use crate::window::base::events::MatchOpened;
use crate::window::base::notices::Notice;
use crate::window::base::pace::PaceRequest;
use crate::window::base::screen::{Restart, Screen};

#[derive(Message, Clone)]
pub enum StartMatch {
    /// The last match again.
    Rematch,
    /// A player who is queen stays so.
    Play(Box<Setup>),
    /// The brains play every queen.
    Spectate(Box<Setup>),
    Challenge(Arc<Challenge>),
}

impl Action for StartMatch {
    fn discards_work(&self) -> bool {
        true
    }
}

/// The editor has nothing to restart, so there the action leaves it for the last match.
pub fn rematch_on_restart(mut restarts: MessageReader<Restart>, screen: Res<State<Screen>>, mut commands: Commands) {
    if any(&mut restarts) && matches!(**screen, Screen::Live | Screen::Editor) {
        commands.write_message(StartMatch::Rematch);
    }
}

/// If the set-up is refused, the match that is on goes on.
pub fn start_match(mut actions: MessageReader<StartMatch>, mut last: ResMut<LastSetup>, mut commands: Commands) {
    let Some(action) = actions.read().last() else { return };
    let mut wanted = match action {
        StartMatch::Rematch => last.again(),
        StartMatch::Play(setup) => {
            // The queen of a challenge isn't carried over into an ordinary match.
            let crown = if last.challenge.is_some() { None } else { last.crown };
            LastSetup::new(Setup::clone(setup), crown)
        }
        StartMatch::Spectate(setup) => LastSetup::new(Setup::clone(setup), None),
        StartMatch::Challenge(challenge) => LastSetup::of_challenge(challenge.clone()),
    };
    let run = match wanted.start() {
        Ok(run) => run,
        Err(error) => {
            commands.write_message(Notice::of_error(error));
            return;
        }
    };
    *last = wanted;

    commands.queue(leave_match);
    commands.insert_resource(LiveMatch::new(run, last.challenge.clone()));
    commands.write_message(MatchOpened);
    commands.set_state(Screen::Live);

    if let Some(challenge) = &last.challenge {
        // A challenge waits until its goal has been read.
        commands.write_message(PaceRequest::Pause);
        if !challenge.left_out.is_empty() {
            commands.write_message(Notice::warning(challenge.left_out.join("\n")));
        }
    } else if last.crown.is_some() {
        commands.write_message(PaceRequest::AtMostNormalSpeed);
    }
}
