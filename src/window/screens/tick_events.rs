//! Tells the other plugins what each tick of the shown match has brought.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::shown::ShownMatch;
use crate::battle::{Ant, AntId, Caste, Match, Order};
use crate::window::base::events::{
    AntHatched, DuelFought, MatchEnded, MatchJumped, OrderHeard, PointsDelivered, TickPlayed,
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

/// The orders of commanders beyond so many are not followed.
const MOST_COMMANDERS: usize = 400;

#[derive(Resource, Default)]
struct LastTick {
    scores: Vec<u64>,
    orders: HashMap<AntId, Order>,
}

impl LastTick {
    fn of(game: &Match) -> Self {
        let orders = followed(game).map(|ant| (ant.id(), ant.call.order())).collect();
        Self { scores: game.colonies().map(|colony| colony.score).collect(), orders }
    }
}

fn followed(game: &Match) -> impl Iterator<Item = &Ant> {
    let of_caste = |caste| game.officers().filter(move |ant| ant.caste == caste);
    of_caste(Caste::Queen).chain(of_caste(Caste::Commander).take(MOST_COMMANDERS))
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
    mut orders: MessageWriter<OrderHeard>,
    mut endings: MessageWriter<MatchEnded>,
) {
    let game = shown.game();
    let before = std::mem::replace(&mut *last, LastTick::of(game));
    duels.write_batch(game.log().duels.iter().copied().map(DuelFought));
    hatchings.write_batch(game.log().hatched.iter().map(|(ant, _)| AntHatched { colony: ant.colony() }));
    let scorers = game.colonies().zip(before.scores).filter(|(colony, score)| colony.score > *score);
    deliveries.write_batch(
        scorers.map(|(colony, score)| PointsDelivered { colony: colony.index, points: colony.score - score }),
    );
    let has_news = |ant: &&Ant| before.orders.get(&ant.id()).is_some_and(|&order| order != ant.call.order());
    orders.write_batch(followed(game).filter(has_news).copied().map(OrderHeard));
    endings.write_batch(game.is_over().then_some(MatchEnded));
}
