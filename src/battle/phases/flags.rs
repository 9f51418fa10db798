//! With `orders.flags` on: queens move their flags, and learn of their dead and their deliveries.

use bevy_ecs::prelude::*;

use super::pending::Pending;
use crate::battle::state::clock::{ActiveSettings, Clock};
use crate::battle::state::colony::Colony;
use crate::battle::state::flags::{Delivery, Loss, MovedFlags};
use crate::battle::state::log::TickLog;
use crate::grid::Cell;

pub fn are_on(settings: Res<ActiveSettings>) -> bool {
    settings.flags
}

pub fn move_flags(mut colonies: Query<&mut Colony>, moved: Res<MovedFlags>, clock: Res<Clock>) {
    for mut colony in &mut colonies {
        if let Some(flags) = moved.0[colony.index] {
            colony.flags.change(clock.tick(), flags);
        }
    }
}

pub fn tell_queens(mut colonies: Query<&mut Colony>, mut pending: ResMut<Pending>, log: Res<TickLog>) {
    let mut duels = log.duels.clone();
    duels.sort_unstable_by_key(|duel| duel.loser);
    pending.unloaded.sort_unstable();
    for colony in &mut colonies {
        let Colony { index, nest, news, .. } = colony.into_inner();
        let lost = duels.iter().filter(|duel| duel.loser.colony() == *index);
        news.losses = lost.map(|duel| Loss { place: nest.offset_to(duel.cell), caste: duel.loser_caste }).collect();
        for claim in pending.served.iter().filter(|claim| claim.ant.colony() == *index) {
            let serial = claim.ant.serial() as usize;
            news.sources.resize(news.sources.len().max(serial + 1), [*nest; 2]);
            news.sources[serial][claim.resource as usize] = claim.cell;
        }
        let unloaded = pending.unloaded.iter().filter(|(ant, _)| ant.colony() == *index);
        let deliveries = unloaded.map(|&(ant, resource)| {
            let sources: [Cell; 2] = news.sources.get(ant.serial() as usize).copied().unwrap_or([*nest; 2]);
            Delivery { place: nest.offset_to(sources[resource as usize]), resource }
        });
        news.deliveries = deliveries.collect();
    }
    pending.served.clear();
    pending.unloaded.clear();
}
