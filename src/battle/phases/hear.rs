//! The first phase: the orders called out on the tick before arrive.

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleConfigs;
use bevy_ecs::system::ScheduleSystem;

use super::hearing::{Calls, Shout};
use crate::basics::limits::MAX_COLONIES;
use crate::battle::indexes::batches::{DENSE, batches};
use crate::battle::state::ant::{Ant, Officer};
use crate::battle::state::clock::{ActiveSettings, Clock};
use crate::battle::state::colony::Colony;
use crate::battle::state::order::Call;
use crate::platform::ThreadPool;

pub fn systems() -> ScheduleConfigs<ScheduleSystem> {
    hear.into_configs()
}

/// At the end of a tick, every officer calls out the order that it holds.
pub fn call_out(officers: Query<&Ant, With<Officer>>, mut shouts: ResMut<Messages<Shout>>) {
    // A match runs without Bevy's main loop, which would otherwise drop the old messages.
    shouts.update();
    shouts.write_batch(officers.iter().map(Shout::of));
}

fn hear(
    mut shouts: MessageReader<Shout>,
    mut ants: Query<&mut Ant>,
    colonies: Query<&Colony>,
    settings: Res<ActiveSettings>,
    clock: Res<Clock>,
    threads: Res<ThreadPool>,
) {
    let mut workers = [0; MAX_COLONIES];
    for colony in &colonies {
        workers[colony.index] = colony.workers;
    }
    let calls = Calls::<Call>::of_each_colony(shouts.read().copied(), &clock, |colony| workers[colony]);
    let tables = ants.contiguous_iter_mut().expect(DENSE);
    let mut work: Vec<_> = tables.flat_map(|ants| batches(ants).enumerate()).collect();
    // A table's first batch builds its index. Those batches lead, so that the threads build one each at the same time.
    work.sort_by_key(|&(place_in_table, _)| place_in_table > 0);
    threads.work(work.into_iter(), |(_, ants)| {
        let keep_the_later_call = |ant: &mut Ant, heard| ant.call = ant.call.max(heard);
        calls[ants[0].colony()].listen(ants, &settings, keep_the_later_call);
    });
}
