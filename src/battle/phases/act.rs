//! The third phase: the actions are carried out.
//!
//! What concerns one ant alone is done at once, in parallel. What ants may compete for is put off
//! into [`Pending`], and settled afterwards by lots that don't depend on the order of the ants.

use std::hint::cold_path;

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleConfigs;
use bevy_ecs::system::ScheduleSystem;

use super::pending::{Claim, Crossing, Pending};
use super::{contest, flags};
use crate::basics::grid::{Cell, Direction};
use crate::basics::limits::MAX_COLONIES;
use crate::battle::indexes::batches::{BATCH, DENSE, batches};
use crate::battle::indexes::branchless_list::BranchlessList;
use crate::battle::indexes::occupancy::Occupancy;
use crate::battle::players::controller::Controllers;
use crate::battle::players::senses::Rules;
use crate::battle::state::ant::{Action, Ant, Call, Caste, Choice};
use crate::battle::state::board::Board;
use crate::battle::state::clock::{ActiveSettings, Clock};
use crate::battle::state::colony::{Anthills, Colony};
use crate::battle::state::log::{Breach, Fault, TickLog};
use crate::battle::state::pheromone::Pheromone;
use crate::battle::state::trail::Trail;
use crate::platform::ThreadPool;

pub fn systems() -> ScheduleConfigs<ScheduleSystem> {
    let queens = (apply_queen_actions, flags::move_flags.run_if(flags::are_on)).chain();
    (act, contest::cross_borders, contest::share_out, lay_marks, update_stores, queens, wall_off_trails).chain()
}

/// What the rules need to know to judge the actions of one colony.
struct ColonyRules<'a> {
    board: &'a Board,
    occupancy: &'a Occupancy,
    rules: Rules,
    combat: bool,
    reports_loads: bool,
    colony: u8,
    home: Cell,
    food: u64,
}

#[inline]
fn require(holds: bool, breach: Breach) -> Result<(), Breach> {
    if holds {
        return Ok(());
    }
    cold_path();
    Err(breach)
}

/// One ant, with what it has decided.
struct Acting<'a> {
    entity: &'a Entity,
    ant: &'a mut Ant,
    trail: &'a mut Trail,
    choice: &'a Choice,
}

impl ColonyRules<'_> {
    #[inline]
    fn take(&self, mut acting: Acting, effects: &mut BatchEffects) {
        acting.ant.last_move = None;
        acting.ant.last_action_worked = !acting.ant.recovering;
        if acting.ant.recovering {
            cold_path();
            acting.ant.recovering = false;
            return;
        }
        // Most actions are steps, and this way they cost one branch that is seldom mispredicted.
        let verdict = match acting.choice.action.step() {
            Some((direction, marking)) => self.step(&mut acting, direction, marking, effects),
            None => self.stay(*acting.entity, acting.ant, *acting.choice, &mut effects.pending),
        };
        if let Err(breach) = verdict {
            cold_path();
            let Acting { entity, ant, choice, .. } = acting;
            ant.last_action_worked = false;
            effects.faults.push(Fault { ant: ant.id(), action: choice.action, breach });
            // Giving an order is no action, so it stands even so.
            effects.pending.queens.extend((ant.caste == Caste::Queen).then_some((*entity, choice.order, None)));
        }
    }

    /// Changes nothing if the rules forbid it.
    #[inline]
    fn step(
        &self,
        acting: &mut Acting,
        direction: Direction,
        marking: bool,
        effects: &mut BatchEffects,
    ) -> Result<(), Breach> {
        let Self { colony, home, .. } = *self;
        let (from, marking) = (acting.ant.cell, marking & self.rules.pheromone_enabled);
        let to = from.step(direction);
        require(acting.ant.caste != Caste::Queen, Breach::QueenMoved)?;
        require(acting.choice.order.is_none(), Breach::NotAQueen)?;
        require(!self.board.blocks(to, colony), Breach::Blocked)?;
        require(u32::from(marking) <= acting.ant.carried(), Breach::MarkedUnloaded)?;
        if self.occupancy.has_enemies(to, colony) && self.combat {
            cold_path();
            effects.pending.crossings.push(Crossing { entity: *acting.entity, colony, from, direction, marking, home });
        } else {
            acting.ant.walk(acting.trail, direction, home);
            effects.marks.push_if(marking, from);
        }
        Ok(())
    }

    /// Any action but a step. Changes nothing if the rules forbid it.
    #[inline(never)]
    fn stay(&self, entity: Entity, ant: &mut Ant, choice: Choice, pending: &mut Pending) -> Result<(), Breach> {
        let (Choice { action, order }, is_queen, home) = (choice, ant.caste == Caste::Queen, self.home);
        require(order.is_none() || is_queen, Breach::NotAQueen)?;
        match action {
            Action::Take(resource) => {
                require(ant.caste == Caste::Worker, Breach::NotAWorker)?;
                require(ant.carried() < self.rules.capacity, Breach::Full)?;
                require(self.board.units(ant.cell, resource) > 0, Breach::NothingToTake)?;
                pending.claims.push(Claim { entity, ant: ant.id(), cell: ant.cell, resource });
            }
            Action::Drop(resource) => {
                require(ant.caste == Caste::Worker, Breach::NotAWorker)?;
                require(ant.cell == home, Breach::NotAtHome)?;
                require(ant.load[resource as usize] > 0, Breach::NothingToDrop)?;
                ant.load[resource as usize] -= 1;
                pending.delivered[ant.colony()][resource as usize] += 1;
                if self.reports_loads && ant.load[resource as usize] == 0 {
                    pending.unloaded.push((ant.id(), resource));
                }
            }
            Action::Heal => {
                require(ant.cell == home, Breach::NotAtHome)?;
                require(ant.wounded, Breach::NotWounded)?;
                ant.wounded = false;
            }
            Action::Hatch(caste) => {
                require(is_queen, Breach::NotAQueen)?;
                let cost = self.rules.cost(caste).ok_or(Breach::SecondQueen)?;
                require(cost <= self.food, Breach::TooLittleFood)?;
                pending.queens.push((entity, order, Some(caste)));
            }
            Action::Wait if is_queen => pending.queens.push((entity, order, None)),
            Action::Wait | Action::Move(_) | Action::MarkAndMove(_) => {}
        }
        Ok(())
    }
}

/// What one batch of ants leaves behind.
struct BatchEffects {
    pending: Pending,
    marks: BranchlessList<Cell>,
    faults: Vec<Fault>,
}

fn act(
    mut ants: Query<(Entity, &mut Ant, &mut Trail, &Choice)>,
    field: Single<(&Board, &Occupancy)>,
    (colonies, anthills): (Query<&Colony>, Res<Anthills>),
    settings: Res<ActiveSettings>,
    threads: Res<ThreadPool>,
    mut pending: ResMut<Pending>,
    mut log: ResMut<TickLog>,
) {
    let (board, occupancy) = *field;
    let colonies: Vec<&Colony> = colonies.iter_many(&anthills.0).collect();
    let work = ants.contiguous_iter_mut().expect(DENSE).flat_map(|(entities, ants, trails, choices)| {
        entities.chunks(BATCH).zip(choices.chunks(BATCH)).zip(batches(ants).zip(batches(trails)))
    });
    let batch_effects = threads.work(work, |((entities, choices), (ants, trails))| {
        let (colony, Colony { nest, food, .. }) = (ants[0].colony, colonies[ants[0].colony()]);
        let rules_of_colony = ColonyRules {
            board,
            occupancy,
            rules: Rules::of(&settings),
            combat: settings.combat_enabled,
            reports_loads: settings.reports_loads(),
            colony,
            home: *nest,
            food: *food,
        };
        let mut effects =
            BatchEffects { pending: Pending::default(), marks: BranchlessList::new(ants.len()), faults: Vec::new() };
        for ((entity, choice), (ant, trail)) in entities.iter().zip(choices).zip(ants.iter_mut().zip(trails)) {
            rules_of_colony.take(Acting { entity, ant, trail, choice }, &mut effects);
        }
        (colony, effects)
    });
    log.clear();
    for (colony, effects) in batch_effects {
        log.marks.extend(effects.marks.kept().iter().map(|&cell| (colony, cell)));
        log.faults.extend(effects.faults);
        pending.crossings.extend(effects.pending.crossings);
        pending.claims.extend(effects.pending.claims);
        pending.queens.extend(effects.pending.queens);
        pending.unloaded.extend(effects.pending.unloaded);
        for (total, units) in
            pending.delivered.as_flattened_mut().iter_mut().zip(effects.pending.delivered.as_flattened())
        {
            *total += units;
        }
    }
}

fn lay_marks(mut anthills: Query<(&Colony, &mut Pheromone)>, log: Res<TickLog>, clock: Res<Clock>) {
    let mut grids: [Option<&mut Pheromone>; MAX_COLONIES] = Default::default();
    for (colony, pheromone) in &mut anthills {
        grids[colony.index] = Some(pheromone.into_inner());
    }
    for &(colony, cell) in &log.marks {
        if let Some(pheromone) = &mut grids[usize::from(colony)] {
            pheromone.mark(cell, clock.tick());
        }
    }
}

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
    for (queen, order, hatching) in std::mem::take(&mut world.resource_mut::<Pending>().queens) {
        let Some(mut queen) = world.get_mut::<Ant>(queen) else { continue };
        let (index, order) = (queen.colony(), order.unwrap_or(queen.call.order()));
        queen.call = Call::new(order, tick);
        let Some(mut colony) = world.get_mut::<Colony>(world.resource::<Anthills>().0[index]) else { continue };
        colony.order = order;
        if let Some((caste, cost)) = hatching.and_then(|caste| Some((caste, rules.cost(caste)?))) {
            colony.food -= cost;
            colony.food_spent += cost;
            colony.hatched += 1;
            let ant = colony.enrol(caste, tick);
            world.resource_mut::<TickLog>().hatched.push((ant.id(), caste));
            Controllers::spawn(world, index, &[ant]);
        }
    }
}

/// Only painted rock can lie across a trail.
pub fn wall_off_trails(mut ants: Query<(&Ant, &mut Trail)>, board: Single<&Board>) {
    if board.rock_edits() == 0 {
        return;
    }
    for (ant, mut trail) in &mut ants {
        if trail.step_back().is_some_and(|back| board.is_rock(ant.cell.step(back))) {
            trail.wall_off();
        }
    }
}
