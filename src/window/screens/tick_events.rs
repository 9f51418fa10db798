//! Tells the other plugins what each tick of the shown match has brought.

use bevy::prelude::*;

use super::shown::ShownMatch;
use crate::battle::{Match, Order};
use crate::window::base::events::{
    AntHatched, DuelFought, MatchEnded, MatchJumped, OrderGiven, PointsDelivered, TickPlayed,
};
use crate::window::base::pace::TickSystems;
use crate::window::base::screen::ShowsMatch;

pub(super) fn plugin(app: &mut App) {
    let after_a_jump =
        start_over.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop).run_if(on_message::<MatchJumped>);
    let after_a_tick =
        announce.in_set(TickSystems::Report).run_if(on_message::<TickPlayed>).run_if(in_state(ShowsMatch));
    app.init_resource::<LastTick>()
        .add_systems(OnEnter(ShowsMatch), start_over)
        .add_systems(RunFixedMainLoop, after_a_jump)
        .add_systems(FixedUpdate, after_a_tick);
}

#[derive(Resource, Default)]
struct LastTick {
    points: u64,
    orders: Vec<Order>,
}

impl LastTick {
    fn of(game: &Match) -> Self {
        let orders = game.colonies().map(|colony| colony.order).collect();
        Self { points: game.colonies().map(|colony| colony.score).sum(), orders }
    }
}

fn start_over(shown: ShownMatch, mut last: ResMut<LastTick>) {
    *last = LastTick::of(shown.game());
}

fn announce(
    shown: ShownMatch,
    mut last: ResMut<LastTick>,
    mut duels: MessageWriter<DuelFought>,
    mut hatchings: MessageWriter<AntHatched>,
    mut deliveries: MessageWriter<PointsDelivered>,
    mut orders: MessageWriter<OrderGiven>,
    mut endings: MessageWriter<MatchEnded>,
) {
    let game = shown.game();
    let before = std::mem::replace(&mut *last, LastTick::of(game));
    duels.write_batch(game.log().duels.first().map(|_| DuelFought));
    hatchings.write_batch(game.log().hatched.first().map(|_| AntHatched));
    deliveries.write_batch((last.points > before.points).then_some(PointsDelivered));
    orders.write_batch((last.orders != before.orders).then_some(OrderGiven));
    endings.write_batch(game.is_over().then_some(MatchEnded));
}
