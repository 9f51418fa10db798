//! The list of challenges, and the best results. A challenge itself is played as a live match.

use std::sync::{Arc, OnceLock};

use bevy::prelude::*;

use super::live::{LiveMatch, LiveSystems};
use crate::challenge::{Best, Bests, Challenge, Kept};
use crate::window::base::events::MatchEnded;
use crate::window::base::notices::Notice;
use crate::window::base::schedules::UpdateSystems;
use crate::window::base::screen::Screen;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Challenges>();
    app.add_systems(
        Update,
        keep_result
            .in_set(UpdateSystems::Screens)
            .after(LiveSystems)
            .run_if(in_state(Screen::Live).and_then(on_message::<MatchEnded>)),
    );
}

#[derive(Resource, Default)]
pub struct Challenges {
    bests: Bests,
    /// Read when first asked for, so that they don't slow the start.
    shipped: OnceLock<Vec<Listed>>,
    /// The best result in the challenge that has last ended, with that try counted.
    pub latest_best: Option<Best>,
}

pub struct Listed {
    pub challenge: Arc<Challenge>,
    pub kept: Option<Kept>,
    /// The best try from before the challenge changed.
    pub kept_before_change: Option<Kept>,
}

impl Challenges {
    pub fn new(bests: Bests) -> Self {
        Self { bests, ..default() }
    }

    pub fn shipped(&self) -> &[Listed] {
        self.shipped.get_or_init(|| Challenge::shipped().into_iter().map(|challenge| self.list(challenge)).collect())
    }

    fn list(&self, challenge: Challenge) -> Listed {
        Listed {
            kept: self.bests.of(&challenge),
            kept_before_change: self.bests.before_change(&challenge),
            challenge: challenge.into(),
        }
    }

    pub fn after(&self, challenge: &Challenge) -> Option<&Arc<Challenge>> {
        let place = self.shipped().iter().position(|listed| listed.challenge.name == challenge.name)?;
        Some(&self.shipped().get(place + 1)?.challenge)
    }
}

fn keep_result(live: Res<LiveMatch>, mut challenges: ResMut<Challenges>, mut commands: Commands) {
    let Some((challenge, result)) = live.challenge_with_result() else { return };
    if !live.game().is_over() {
        return;
    }
    let kept = live.session().replay().and_then(|replay| challenges.bests.offer(challenge, result, &replay));
    if let Err(error) = kept {
        commands.write_message(Notice::of_error(error));
    }
    challenges.latest_best = challenges.bests.of(challenge).map(|kept| kept.best).max(Some(result));
    // The list is read again when it is next shown, with this result in it.
    challenges.shipped = OnceLock::new();
}
