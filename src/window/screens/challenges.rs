//! The list of challenges, and the best results. A challenge itself is played as a live match.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use bevy::prelude::*;

use super::live::LiveMatch;
use crate::challenge::{Best, Bests, Challenge};
use crate::window::base::actions::{ActionSystems, PlayerAction};
use crate::window::base::events::MatchEnded;
use crate::window::base::notices::Notice;
use crate::window::base::screen::Screen;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Challenges>()
        .add_systems(PreUpdate, obey.in_set(ActionSystems::Apply))
        .add_systems(Update, keep_result.run_if(in_state(Screen::Live).and_then(on_message::<MatchEnded>)));
}

#[derive(Resource, Default)]
pub struct Challenges {
    bests: Bests,
    /// Read when first asked for, so that they don't slow the start.
    shipped: OnceLock<Vec<Listed>>,
    /// Of the challenge that has last ended, with that try counted.
    pub latest_best: Option<Best>,
}

pub struct Listed {
    pub challenge: Arc<Challenge>,
    pub best: Option<Best>,
    pub replay: Option<PathBuf>,
}

impl Challenges {
    pub fn new(bests: Bests) -> Self {
        Self { bests, ..default() }
    }

    pub fn shipped(&self) -> &[Listed] {
        let listed =
            |one| Listed { best: self.bests.of(&one), replay: self.bests.replay_of(&one), challenge: one.into() };
        self.shipped.get_or_init(|| Challenge::shipped().into_iter().map(listed).collect())
    }

    pub fn after(&self, challenge: &Challenge) -> Option<&Arc<Challenge>> {
        let place = self.shipped().iter().position(|listed| listed.challenge.name == challenge.name)?;
        Some(&self.shipped().get(place + 1)?.challenge)
    }
}

fn obey(mut actions: MessageReader<PlayerAction>, mut next: ResMut<NextState<Screen>>) {
    if actions.read().filter(|action| matches!(action, PlayerAction::ShowChallenges)).count() > 0 {
        next.set(Screen::Challenges);
    }
}

fn keep_result(live: Res<LiveMatch>, mut challenges: ResMut<Challenges>, mut notices: MessageWriter<Notice>) {
    let Some(challenge) = live.challenge.as_ref().filter(|_| live.session().game().is_over()) else { return };
    let result = challenge.result(live.session().game());
    let kept = live.session().replay().and_then(|replay| challenges.bests.offer(challenge, result, &replay));
    notices.write_batch(Notice::of_failure(kept));
    challenges.latest_best = challenges.bests.of(challenge).max(Some(result));
    challenges.shipped.take();
}
