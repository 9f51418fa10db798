//! The last phase: enemies that have met fight. Then queens get their news, and officers call out.

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleConfigs;
use bevy_ecs::system::ScheduleSystem;

use super::duel::{Fighter, Melee, Outcome};
use super::{flags, hear};
use crate::basics::limits::MAX_COLONIES;
use crate::battle::indexes::batches::{BATCH, DENSE};
use crate::battle::indexes::occupancy::Occupancy;
use crate::battle::state::ant::{Ant, Officer};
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
    living: Vec<Fighter>,
    /// The losers, in the order of the log's duels.
    dead: Vec<Fighter>,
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
    let have_enemies_met = occupancy.count(located, &threads);
    if !have_enemies_met {
        return;
    }
    let found = threads.work(batches().zip(occupancy.who_met()), |((entities, ants), places)| {
        places.map(|place| Fighter { entity: entities[place], ant: ants[place] }).collect::<Vec<_>>()
    });
    meetings.living.extend(found.into_iter().flatten());
    // The cell and the id sort more quickly as one number than as a pair.
    meetings.living.sort_unstable_by_key(|Fighter { ant, .. }| ant.cell.key() << 32 | u64::from(ant.id().0));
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
    let mut melee = Melee::default();
    let fighters = std::mem::take(&mut meetings.living);
    for together in by_cell(&fighters) {
        let cell = together[0].ant.cell;
        let mut chance = chance.fork(cell.key());
        for &fighter in together {
            melee.join(fighter);
        }
        while let Some(Outcome { winner, loser }) = melee.next_duel(&mut chance) {
            log.duels.push(Duel { cell, winner, loser: loser.ant.id(), loser_caste: loser.ant.caste });
            meetings.dead.push(loser);
        }
        for survivor in melee.take_survivors() {
            if let Ok(mut ant) = ants.get_mut(survivor.entity) {
                *ant = survivor.ant;
            }
            meetings.living.push(survivor);
        }
    }
}

/// Removes the dead, leaves their loads on the ground, and counts the deaths and kills.
fn bury(
    mut commands: Commands,
    mut meetings: ResMut<Meetings>,
    mut board: Single<&mut Board>,
    mut colonies: Query<&mut Colony>,
    anthills: Res<Anthills>,
    mut log: ResMut<TickLog>,
) {
    let TickLog { duels, restocked, .. } = &mut *log;
    for (Fighter { entity, ant: dead }, duel) in meetings.dead.drain(..).zip(duels) {
        if dead.carried() > 0 {
            let mut stock = board.stock(dead.cell);
            for (lying, carried) in stock.iter_mut().zip(dead.load) {
                *lying += u32::from(carried);
            }
            board.set_stock(dead.cell, stock);
            restocked.push(dead.cell);
        }
        let sides = [dead.colony(), duel.winner.colony()].map(|colony| anthills.by_colony[colony]);
        if let Ok([mut losers, mut winners]) = colonies.get_many_mut(sides) {
            losers.bury(dead.caste);
            winners.kills += 1;
        }
        commands.entity(entity).despawn();
    }
}

fn forget_notes(mut notes: ResMut<Notes>, log: Res<TickLog>) {
    for duel in &log.duels {
        notes.by_ant.remove(&duel.loser);
    }
}

fn count_survivors(
    mut meetings: ResMut<Meetings>,
    mut occupancy: Single<&mut Occupancy>,
    officers: Query<&Ant, With<Officer>>,
) {
    for together in by_cell(&meetings.living) {
        let mut counts = [0; MAX_COLONIES];
        for fighter in together {
            counts[fighter.ant.colony()] += 1;
        }
        occupancy.settle(together[0].ant.cell, counts);
    }
    meetings.living.clear();
    occupancy.list_officers(officers.iter());
}

/// Cuts fighters that are sorted by cell into those of each cell.
fn by_cell(fighters: &[Fighter]) -> impl Iterator<Item = &[Fighter]> {
    fighters.chunk_by(|a, b| a.ant.cell == b.ant.cell)
}
