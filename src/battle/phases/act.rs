//! The third phase: the actions are carried out.
//!
//! What concerns one ant alone is done at once, in parallel. What ants may compete for is put off
//! into [`Pending`], and settled afterwards by lots that don't depend on the order of the ants.

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleConfigs;
use bevy_ecs::system::{ScheduleSystem, SystemParam};

use super::judge::{Acting, BatchEffects, Judge};
use super::pending::{Pending, QueenAction};
use super::{contest, flags};
use crate::basics::limits::MAX_COLONIES;
use crate::battle::indexes::batches::{BATCH, DENSE, batches};
use crate::battle::indexes::occupancy::Occupancy;
use crate::battle::players::controller::Controllers;
use crate::battle::players::rules::Rules;
use crate::battle::state::action::Choice;
use crate::battle::state::ant::Ant;
use crate::battle::state::board::Board;
use crate::battle::state::clock::{ActiveSettings, Clock};
use crate::battle::state::colony::{Anthills, Colony};
use crate::battle::state::log::{Hatchling, Mark, TickLog};
use crate::battle::state::order::Call;
use crate::battle::state::pheromone::Pheromone;
use crate::battle::state::trail::Trail;
use crate::platform::ThreadPool;

pub fn systems() -> ScheduleConfigs<ScheduleSystem> {
    (
        act,
        contest::cross_borders,
        contest::share_out,
        lay_marks,
        update_stores,
        apply_queen_actions,
        flags::move_flags.run_if(flags::are_on),
        wall_off_trails,
    )
        .chain()
}

/// All that the actions are judged by.
#[derive(SystemParam)]
struct Circumstances<'w, 's> {
    field: Single<'w, 's, (&'static Board, &'static Occupancy)>,
    colonies: Query<'w, 's, &'static Colony>,
    anthills: Res<'w, Anthills>,
    settings: Res<'w, ActiveSettings>,
}

fn act(
    mut ants: Query<(Entity, &mut Ant, &mut Trail, &Choice)>,
    circumstances: Circumstances,
    threads: Res<ThreadPool>,
    mut pending: ResMut<Pending>,
    mut log: ResMut<TickLog>,
) {
    let Circumstances { field, colonies, anthills, settings } = circumstances;
    let (board, occupancy) = *field;
    let colonies: Vec<&Colony> = colonies.iter_many(&anthills.by_colony).collect();
    let work = ants.contiguous_iter_mut().expect(DENSE).flat_map(|(entities, ants, trails, choices)| {
        entities.chunks(BATCH).zip(choices.chunks(BATCH)).zip(batches(ants).zip(batches(trails)))
    });
    let effects_of_each_batch = threads.work(work, |((entities, choices), (ants, trails))| {
        let judge = Judge::new(colonies[ants[0].colony()], board, occupancy, &settings);
        let mut effects = BatchEffects::new(ants[0].colony, ants.len());
        for ((entity, choice), (ant, trail)) in entities.iter().zip(choices).zip(ants.iter_mut().zip(trails)) {
            judge.carry_out(Acting { entity, ant, trail, choice }, &mut effects);
        }
        effects
    });
    log.clear();
    for effects in effects_of_each_batch {
        let colony = effects.colony;
        log.marks.extend(effects.marks.kept().iter().map(|&cell| Mark { colony, cell }));
        log.faults.extend(effects.faults);
        pending.add(effects.pending);
    }
}

fn lay_marks(mut anthills: Query<(&Colony, &mut Pheromone)>, log: Res<TickLog>, clock: Res<Clock>) {
    let mut grids: [Option<&mut Pheromone>; MAX_COLONIES] = Default::default();
    for (colony, pheromone) in &mut anthills {
        grids[colony.index] = Some(pheromone.into_inner());
    }
    for &Mark { colony, cell } in &log.marks {
        if let Some(pheromone) = &mut grids[usize::from(colony)] {
            pheromone.mark(cell, clock.tick());
        }
    }
}

/// Books the tick's deliveries and faults, and forgets the last tick's losses.
fn update_stores(mut colonies: Query<&mut Colony>, mut pending: ResMut<Pending>, log: Res<TickLog>) {
    for mut colony in &mut colonies {
        let [food, points] = std::mem::take(&mut pending.delivered[colony.index]);
        colony.food += u64::from(food);
        colony.score += u64::from(points);
        colony.faults += log.faults.iter().filter(|fault| fault.ant.colony() == colony.index).count() as u64;
        colony.just_lost = [0; 3];
    }
}

/// Each queen stamps her order with this tick, and hatches.
fn apply_queen_actions(world: &mut World) {
    let tick = world.resource::<Clock>().tick();
    let rules = Rules::of(world.resource::<ActiveSettings>());
    let actions = std::mem::take(&mut world.resource_mut::<Pending>().queens);
    for QueenAction { entity, order, hatching } in actions {
        let Some(mut queen) = world.get_mut::<Ant>(entity) else { continue };
        let order = order.unwrap_or(queen.call.order());
        queen.call = Call::new(order, tick);

        let index = queen.colony();
        let anthill = world.resource::<Anthills>().by_colony[index];
        let Some(mut colony) = world.get_mut::<Colony>(anthill) else { continue };
        colony.order = order;
        if let Some(caste) = hatching
            && let Some(cost) = rules.cost(caste)
        {
            colony.food -= cost;
            colony.food_spent += cost;
            colony.hatched += 1;
            let ant = colony.enrol(caste, tick);
            world.resource_mut::<TickLog>().hatched.push(Hatchling { ant: ant.id(), caste });
            Controllers::spawn(world, index, &[ant]);
        }
    }
}

/// Marks each trail whose next step back is rock.
pub fn wall_off_trails(mut ants: Query<(&Ant, &mut Trail)>, board: Single<&Board>) {
    // Only painted rock can lie across a trail.
    if board.rock_edits() == 0 {
        return;
    }
    for (ant, mut trail) in &mut ants {
        if trail.step_back().is_some_and(|back| board.is_rock(ant.cell.step(back))) {
            trail.wall_off();
        }
    }
}
