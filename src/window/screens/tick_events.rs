//! Tells the other plugins what each tick of the shown match has brought.

use bevy::prelude::*;

use super::shown::ShownGame;
use crate::battle::{Match, Order};
use crate::window::base::cues::Cue;
use crate::window::base::events::{MatchEnded, MatchJumped, TickPlayed};
use crate::window::base::pace::TickSystems;
use crate::window::base::screen::ShowsMatch;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LastTick>();
    app.add_systems(OnEnter(ShowsMatch), start_over);
    app.add_systems(
        RunFixedMainLoop,
        start_over.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop).run_if(on_message::<MatchJumped>),
    );
    app.add_systems(
        FixedUpdate,
        announce_tick.in_set(TickSystems::Report).run_if(on_message::<TickPlayed>).run_if(in_state(ShowsMatch)),
    );
}

/// What the next tick is compared with.
#[derive(Resource, Default)]
struct LastTick {
    points: u64,
    orders: Vec<Order>,
}

impl LastTick {
    fn of(game: &Match) -> Self {
        Self {
            points: game.colonies().map(|colony| colony.score).sum(),
            orders: game.colonies().map(|colony| colony.order).collect(),
        }
    }
}

fn start_over(game: ShownGame, mut last: ResMut<LastTick>) {
    *last = LastTick::of(&game);
}

fn announce_tick(
    game: ShownGame,
    mut last: ResMut<LastTick>,
    mut cues: MessageWriter<Cue>,
    mut endings: MessageWriter<MatchEnded>,
) {
    let now = LastTick::of(&game);
    if !game.log().duels.is_empty() {
        cues.write(Cue::Fight);
    }
    if !game.log().hatched.is_empty() {
        cues.write(Cue::Hatching);
    }
    if now.points > last.points {
        cues.write(Cue::Delivery);
    }
    if now.orders != last.orders {
        cues.write(Cue::Order);
    }
    if game.is_over() {
        info!(winner = game.leader(), "a match ended");
        endings.write(MatchEnded);
    }
    *last = now;
}
