//! With `orders.flags` on: queens move their flags, and learn of their dead and of heaps.

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleConfigs;
use bevy_ecs::system::ScheduleSystem;

use super::pending::Pending;
use crate::basics::grid::{Cell, Direction};
use crate::battle::state::ant::{Ant, Officer};
use crate::battle::state::board::Board;
use crate::battle::state::caste::Caste;
use crate::battle::state::clock::{ActiveSettings, Clock};
use crate::battle::state::colony::Colony;
use crate::battle::state::flags::MovedFlags;
use crate::battle::state::log::TickLog;
use crate::battle::state::news::{Delivery, Loss};
use crate::map::Resource;

pub fn are_on(settings: Res<ActiveSettings>) -> bool {
    settings.flags
}

pub fn move_flags(mut colonies: Query<&mut Colony>, moved: Res<MovedFlags>, clock: Res<Clock>) {
    for mut colony in &mut colonies {
        if let Some(flags) = moved.by_colony[colony.index] {
            colony.flags.change(clock.tick(), flags);
        }
    }
}

pub fn tell_queens() -> ScheduleConfigs<ScheduleSystem> {
    let of_loads = tell_of_loads.run_if(|settings: Res<ActiveSettings>| settings.reports_loads());
    let of_sightings = tell_of_sightings.run_if(|settings: Res<ActiveSettings>| settings.reports_sightings());
    (tell_of_losses, of_loads, of_sightings).chain()
}

fn tell_of_losses(mut colonies: Query<&mut Colony>, log: Res<TickLog>) {
    let mut duels = log.duels.clone();
    duels.sort_unstable_by_key(|duel| duel.loser);
    for colony in &mut colonies {
        let Colony { index, nest, news, .. } = colony.into_inner();
        let lost = duels.iter().filter(|duel| duel.loser.colony() == *index);
        news.losses = lost.map(|duel| Loss { place: nest.offset_to(duel.cell), caste: duel.loser_caste }).collect();
    }
}

/// Each worker who has dropped her last unit of a resource tells where she last took some.
fn tell_of_loads(mut colonies: Query<&mut Colony>, mut pending: ResMut<Pending>) {
    pending.unloaded.sort_unstable();
    for colony in &mut colonies {
        let Colony { index, nest, news, .. } = colony.into_inner();
        for claim in pending.served.iter().filter(|claim| claim.ant.colony() == *index) {
            let serial = claim.ant.serial() as usize;
            if news.sources.len() <= serial {
                news.sources.resize(serial + 1, [*nest; 2]);
            }
            news.sources[serial][claim.resource as usize] = claim.cell;
        }
        let unloaded = pending.unloaded.iter().filter(|(ant, _)| ant.colony() == *index);
        let deliveries = unloaded.map(|&(ant, resource)| {
            let source = news.sources.get(ant.serial() as usize).map_or(*nest, |sources| sources[resource as usize]);
            Delivery { place: nest.offset_to(source), resource }
        });
        news.deliveries = deliveries.collect();
    }
    pending.served.clear();
    pending.unloaded.clear();
}

/// Each commander in earshot tells of each resource that it stands on or beside, once.
fn tell_of_sightings(
    mut colonies: Query<&mut Colony>,
    officers: Query<&Ant, With<Officer>>,
    board: Single<&Board>,
    clock: Res<Clock>,
) {
    let is_witness = |ant: &&Ant| {
        ant.caste == Caste::Commander && ant.is_in_earshot(clock.tick()) && board.has_stock_around(ant.cell)
    };
    let mut witnesses: Vec<&Ant> = officers.iter().filter(is_witness).collect();
    witnesses.sort_unstable_by_key(|ant| ant.id());
    for colony in &mut colonies {
        let Colony { index, nest, news, .. } = colony.into_inner();
        news.deliveries.clear();
        for witness in witnesses.iter().filter(|ant| ant.colony() == *index) {
            for resource in Resource::ALL {
                if let Some(cell) = seen_from(witness.cell, resource, &board) {
                    news.deliveries.push(Delivery { place: nest.offset_to(cell), resource });
                }
            }
        }
    }
}

/// Gives `cell` itself if `resource` lies there, and else the first such cell beside it, clockwise from north.
fn seen_from(cell: Cell, resource: Resource, board: &Board) -> Option<Cell> {
    let beside = Direction::ALL.map(|way| cell.step(way));
    std::iter::once(cell).chain(beside).find(|&near| board.units(near, resource) > 0)
}
