//! The last phase: enemies that have met fight.

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleConfigs;
use bevy_ecs::system::ScheduleSystem;

use super::{flags, hear};
use crate::basics::chance::Chance;
use crate::basics::limits::MAX_COLONIES;
use crate::battle::indexes::batches::{BATCH, DENSE};
use crate::battle::indexes::occupancy::Occupancy;
use crate::battle::state::ant::{Ant, Caste, Officer};
use crate::battle::state::board::Board;
use crate::battle::state::clock::{ActiveSettings, Clock, Draw};
use crate::battle::state::colony::{Anthills, Colony};
use crate::battle::state::log::{Duel, TickLog};
use crate::battle::state::notes::Notes;
use crate::platform::ThreadPool;

pub fn systems() -> ScheduleConfigs<ScheduleSystem> {
    let tell_queens = flags::tell_queens().run_if(flags::are_on);
    (find_meetings, fight, bury, tell_queens, forget_notes, count_survivors, hear::call_out).chain()
}

/// Counts who stands where, without a fight, for a match that starts or is taken up again.
pub fn recount() -> ScheduleConfigs<ScheduleSystem> {
    (find_meetings, count_survivors, hear::call_out).chain()
}

/// The ants on cells that colonies share, sorted by cell and id.
#[derive(Resource, Default)]
pub struct Meetings {
    living: Vec<(Entity, Ant)>,
    dead: Vec<(Entity, Ant)>,
}

fn find_meetings(
    ants: Query<(Entity, &Ant)>,
    mut occupancy: Single<&mut Occupancy>,
    mut meetings: ResMut<Meetings>,
    threads: Res<ThreadPool>,
) {
    let tables = || ants.contiguous_iter().expect(DENSE);
    let batches = || tables().flat_map(|(entities, ants)| entities.chunks(BATCH).zip(ants.chunks(BATCH)));
    let located = threads.work(batches(), |(_, ants)| occupancy.locate(ants));
    if !occupancy.count(located, &threads) {
        return;
    }
    let found = threads.work(batches().zip(occupancy.who_met()), |((entities, ants), met)| {
        met.map(|place| (entities[place], ants[place])).collect::<Vec<_>>()
    });
    meetings.living.extend(found.into_iter().flatten());
    meetings.living.sort_unstable_by_key(|(_, ant)| ant.cell.key() << 32 | u64::from(ant.id().0));
}

fn fight(
    mut meetings: ResMut<Meetings>,
    mut ants: Query<&mut Ant>,
    mut log: ResMut<TickLog>,
    settings: Res<ActiveSettings>,
    clock: Res<Clock>,
) {
    if !settings.combat_enabled || meetings.living.is_empty() {
        return;
    }
    let chance = clock.chance(Draw::Duel);
    let mut sides: [Vec<(Entity, Ant)>; MAX_COLONIES] = Default::default();
    for melee in std::mem::take(&mut meetings.living).chunk_by(|a, b| a.1.cell == b.1.cell) {
        let cell = melee[0].1.cell;
        let mut chance = chance.fork(cell.key());
        for &fighter in melee {
            sides[fighter.1.colony()].push(fighter);
        }
        while let Some([a, b]) = draw_pair(sides.each_ref().map(Vec::len), &mut chance) {
            let (won, lost) =
                if first_wins(&sides[a.0][a.1].1, &sides[b.0][b.1].1, &mut chance) { (a, b) } else { (b, a) };
            let loser = sides[lost.0].swap_remove(lost.1);
            let winner = &mut sides[won.0][won.1].1;
            winner.wounded |= winner.caste == loser.1.caste;
            winner.recovering = true;
            log.duels.push(Duel { cell, winner: winner.id(), loser: loser.1.id(), loser_caste: loser.1.caste });
            meetings.dead.push(loser);
        }
        for (entity, survivor) in sides.iter_mut().flat_map(|side| side.drain(..)) {
            if let Ok(mut ant) = ants.get_mut(entity) {
                *ant = survivor;
            }
            meetings.living.push((entity, survivor));
        }
    }
}

/// Two ants of different colonies, each as a colony and a place in it. Every pair is as likely.
fn draw_pair(counts: [usize; MAX_COLONIES], chance: &mut Chance) -> Option<[(usize, usize); 2]> {
    let total: usize = counts.iter().sum();
    let mut draw = |weights: [u64; MAX_COLONIES]| {
        let mut ticket = chance.below_wide(weights.iter().sum());
        let colony = weights.iter().position(|&weight| {
            let holds_ticket = ticket < weight;
            ticket = ticket.wrapping_sub(weight);
            holds_ticket
        })?;
        Some((colony, chance.below_wide(counts[colony] as u64) as usize))
    };
    let first = draw(counts.map(|count| count as u64 * (total - count) as u64))?;
    let second = draw(std::array::from_fn(|colony| if colony == first.0 { 0 } else { counts[colony] as u64 }))?;
    Some([first, second])
}

fn first_wins(first: &Ant, second: &Ant, chance: &mut Chance) -> bool {
    let strength = |ant: &Ant| (ant.caste == Caste::Commander, !ant.wounded);
    if strength(first) == strength(second) { chance.percent(50) } else { strength(first) > strength(second) }
}

fn bury(
    mut commands: Commands,
    mut meetings: ResMut<Meetings>,
    mut board: Single<&mut Board>,
    mut colonies: Query<&mut Colony>,
    anthills: Res<Anthills>,
    mut log: ResMut<TickLog>,
) {
    let TickLog { duels, restocked, .. } = &mut *log;
    for ((entity, dead), duel) in meetings.dead.drain(..).zip(duels) {
        if dead.carried() > 0 {
            let stock = board.stock(dead.cell);
            board.set_stock(dead.cell, [0, 1].map(|kind| stock[kind] + u32::from(dead.load[kind])));
            restocked.push(dead.cell);
        }
        let sides = [dead.colony(), duel.winner.colony()].map(|colony| anthills.0[colony]);
        if let Ok([mut losers, mut winners]) = colonies.get_many_mut(sides) {
            losers.bury(dead.caste);
            winners.kills += 1;
        }
        commands.entity(entity).despawn();
    }
}

fn forget_notes(mut notes: ResMut<Notes>, log: Res<TickLog>) {
    for duel in &log.duels {
        notes.0.remove(&duel.loser);
    }
}

fn count_survivors(
    mut meetings: ResMut<Meetings>,
    mut occupancy: Single<&mut Occupancy>,
    officers: Query<&Ant, With<Officer>>,
) {
    for together in meetings.living.chunk_by(|a, b| a.1.cell == b.1.cell) {
        let mut counts = [0; MAX_COLONIES];
        together.iter().for_each(|(_, ant)| counts[ant.colony()] += 1);
        occupancy.settle(together[0].1.cell, counts);
    }
    meetings.living.clear();
    occupancy.list_officers(officers.iter());
}
