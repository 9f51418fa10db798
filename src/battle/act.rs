//! The third phase: the actions are carried out.
//!
//! What concerns one ant alone is done at once, in parallel. What ants may compete for is put off
//! into [`Pending`], and settled afterwards by lots that don't depend on the order of the ants.

use std::hint::{black_box, cold_path};

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleConfigs;
use bevy_ecs::system::ScheduleSystem;

use super::ant::{Action, Ant, Call, Caste, Choice, Decision, Order};
use super::board::Board;
use super::clock::{Clock, InForce};
use super::colony::{Anthills, Colony};
use super::contest::{self, Claim, Crossing};
use super::crew::{BATCH, Crew, DENSE, batches};
use super::crowd::Crowd;
use super::log::{Breach, Fault, TickLog};
use super::pheromone::Pheromone;
use super::seat::Brains;
use super::senses::Rules;
use super::sieve::Sieve;
use super::trail::Trail;
use crate::grid::{Cell, Direction};
use crate::settings::MAX_COLONIES;

pub fn systems() -> ScheduleConfigs<ScheduleSystem> {
    (act, contest::cross_borders, contest::share_out, lay_marks, keep_accounts, reign, wall_off_trails).chain()
}

/// What is left to do once every ant has acted.
#[derive(Resource, Default)]
pub struct Pending {
    pub crossings: Vec<Crossing>,
    pub claims: Vec<Claim>,
    delivered: [[u32; 2]; MAX_COLONIES],
    queens: Vec<(Entity, Option<Order>, Option<Caste>)>,
}

/// What the rules need to know to judge the actions of one colony.
struct Referee<'a> {
    board: &'a Board,
    crowd: &'a Crowd,
    rules: Rules,
    combat: bool,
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
struct Turn<'a> {
    entity: &'a Entity,
    ant: &'a mut Ant,
    trail: &'a mut Trail,
    decision: &'a Decision,
}

impl Referee<'_> {
    #[inline]
    fn take(&self, mut turn: Turn, outcome: &mut Outcome) {
        turn.ant.last_move = None;
        turn.ant.last_action_worked = !turn.ant.recovering;
        if turn.ant.recovering {
            cold_path();
            turn.ant.recovering = false;
            return;
        }
        // Most actions are steps, and this way they cost one branch that is seldom mispredicted.
        let verdict = match turn.decision.action.step() {
            Some((direction, marking)) => self.step(&mut turn, direction, marking, outcome),
            None => self.stay(*turn.entity, turn.ant, *turn.decision, &mut outcome.pending),
        };
        if let Err(breach) = verdict {
            cold_path();
            let Turn { entity, ant, decision, .. } = turn;
            ant.last_action_worked = false;
            outcome.faults.push(Fault { ant: ant.id(), action: decision.action, breach });
            // Giving an order is no action, so it stands even so.
            outcome.pending.queens.extend((ant.caste == Caste::Queen).then_some((*entity, decision.order, None)));
        }
    }

    /// Changes nothing if the rules forbid it.
    #[inline]
    fn step(&self, turn: &mut Turn, direction: Direction, marking: bool, outcome: &mut Outcome) -> Result<(), Breach> {
        let Self { colony, home, .. } = *self;
        let (from, marking) = (turn.ant.cell, marking & self.rules.pheromone_enabled);
        let to = from.step(direction);
        require(turn.ant.caste != Caste::Queen, Breach::QueenMoved)?;
        require(turn.decision.order.is_none(), Breach::NotAQueen)?;
        require(!self.board.blocks(to, colony), Breach::Blocked)?;
        // Hidden from the optimiser, which would first branch on `marking`.
        require(black_box(u32::from(marking) <= turn.ant.carried()), Breach::MarkedUnloaded)?;
        if self.crowd.has_enemies(to, colony) && self.combat {
            cold_path();
            outcome.pending.crossings.push(Crossing { entity: *turn.entity, colony, from, direction, marking, home });
        } else {
            walk(turn.ant, turn.trail, direction, home);
            outcome.marks.push_if(marking, from);
        }
        Ok(())
    }

    /// Any action but a step. Changes nothing if the rules forbid it.
    #[inline(never)]
    fn stay(&self, entity: Entity, ant: &mut Ant, decision: Decision, pending: &mut Pending) -> Result<(), Breach> {
        let (Decision { action, order }, is_queen, home) = (decision, ant.caste == Caste::Queen, self.home);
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

#[inline]
pub fn walk(ant: &mut Ant, trail: &mut Trail, direction: Direction, home: Cell) {
    ant.cell = ant.cell.step(direction);
    ant.last_move = Some(direction);
    trail.walk(direction, ant.cell, home);
}

/// What one batch of ants leaves behind.
struct Outcome {
    pending: Pending,
    marks: Sieve<Cell>,
    faults: Vec<Fault>,
}

fn act(
    mut ants: Query<(Entity, &mut Ant, &mut Trail, &Choice)>,
    field: Single<(&Board, &Crowd)>,
    (colonies, anthills): (Query<&Colony>, Res<Anthills>),
    settings: Res<InForce>,
    crew: Res<Crew>,
    mut pending: ResMut<Pending>,
    mut log: ResMut<TickLog>,
) {
    let (board, crowd) = *field;
    let colonies: Vec<&Colony> = colonies.iter_many(&anthills.0).collect();
    let work = ants.contiguous_iter_mut().expect(DENSE).flat_map(|(entities, ants, trails, choices)| {
        entities.chunks(BATCH).zip(choices.chunks(BATCH)).zip(batches(ants).zip(batches(trails)))
    });
    let outcomes = crew.work(work, |((entities, choices), (ants, trails))| {
        let (colony, Colony { nest, food, .. }) = (ants[0].colony, colonies[ants[0].colony()]);
        let referee = Referee {
            board,
            crowd,
            rules: Rules::of(&settings),
            combat: settings.combat_enabled,
            colony,
            home: *nest,
            food: *food,
        };
        let mut outcome = Outcome { pending: Pending::default(), marks: Sieve::new(ants.len()), faults: Vec::new() };
        for ((entity, Choice(decision)), (ant, trail)) in entities.iter().zip(choices).zip(ants.iter_mut().zip(trails))
        {
            referee.take(Turn { entity, ant, trail, decision }, &mut outcome);
        }
        (colony, outcome)
    });
    log.clear();
    for (colony, outcome) in outcomes {
        log.marks.extend(outcome.marks.kept().iter().map(|&cell| (colony, cell)));
        log.faults.extend(outcome.faults);
        pending.crossings.extend(outcome.pending.crossings);
        pending.claims.extend(outcome.pending.claims);
        pending.queens.extend(outcome.pending.queens);
        for (total, units) in
            pending.delivered.as_flattened_mut().iter_mut().zip(outcome.pending.delivered.as_flattened())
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

fn keep_accounts(mut colonies: Query<&mut Colony>, mut pending: ResMut<Pending>, log: Res<TickLog>) {
    for mut colony in &mut colonies {
        let [food, points] = std::mem::take(&mut pending.delivered[colony.index]);
        colony.food += u64::from(food);
        colony.score += u64::from(points);
        colony.faults += log.faults.iter().filter(|fault| fault.ant.colony() == colony.index).count() as u64;
        colony.just_lost = [0; 3];
    }
}

/// Each queen stamps her order with this tick, and hatches.
fn reign(world: &mut World) {
    let tick = world.resource::<Clock>().tick();
    let rules = Rules::of(world.resource::<InForce>());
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
            Brains::spawn(world, index, &[ant]);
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
