//! Judges each ant's action by the rules, and carries out what concerns that ant alone.

use std::hint::cold_path;

use bevy_ecs::prelude::*;

use super::pending::{Claim, Crossing, Pending, QueenAction};
use crate::basics::grid::{Cell, Direction};
use crate::battle::indexes::branchless_list::BranchlessList;
use crate::battle::indexes::occupancy::Occupancy;
use crate::battle::players::rules::Rules;
use crate::battle::state::action::{Action, Choice};
use crate::battle::state::ant::Ant;
use crate::battle::state::board::Board;
use crate::battle::state::caste::Caste;
use crate::battle::state::colony::Colony;
use crate::battle::state::log::{Breach, Fault};
use crate::battle::state::trail::Trail;
use crate::settings::Settings;

/// What the rules need to know to judge the actions of one colony.
pub struct Judge<'a> {
    board: &'a Board,
    occupancy: &'a Occupancy,
    rules: Rules,
    has_combat: bool,
    reports_loads: bool,
    colony: u8,
    home: Cell,
    food: u64,
}

/// One ant, with what it has decided.
pub struct Acting<'a> {
    pub entity: &'a Entity,
    pub ant: &'a mut Ant,
    pub trail: &'a mut Trail,
    pub choice: &'a Choice,
}

/// What one batch of ants leaves behind.
pub struct BatchEffects {
    pub colony: u8,
    pub pending: Pending,
    pub marks: BranchlessList<Cell>,
    pub faults: Vec<Fault>,
}

impl BatchEffects {
    pub fn new(colony: u8, ants: usize) -> Self {
        Self { colony, pending: Pending::default(), marks: BranchlessList::new(ants), faults: Vec::new() }
    }
}

impl<'a> Judge<'a> {
    #[inline]
    pub fn new(colony: &Colony, board: &'a Board, occupancy: &'a Occupancy, settings: &Settings) -> Self {
        Self {
            board,
            occupancy,
            rules: Rules::of(settings),
            has_combat: settings.combat_enabled,
            reports_loads: settings.reports_loads(),
            colony: colony.index as u8,
            home: colony.nest,
            food: colony.food,
        }
    }

    #[inline]
    pub fn carry_out(&self, mut acting: Acting, effects: &mut BatchEffects) {
        acting.ant.last_move = None;
        acting.ant.last_action_worked = !acting.ant.recovering;
        if acting.ant.recovering {
            cold_path();
            acting.ant.recovering = false;
            return;
        }
        // Most actions are steps, and this way they cost one branch that is seldom mispredicted.
        let verdict = match acting.choice.action.step() {
            Some((direction, wants_to_mark)) => self.step(&mut acting, direction, wants_to_mark, effects),
            None => self.stay(*acting.entity, acting.ant, *acting.choice, &mut effects.pending),
        };
        if let Err(breach) = verdict {
            cold_path();
            let Acting { entity, ant, choice, .. } = acting;
            ant.last_action_worked = false;
            effects.faults.push(Fault { ant: ant.id(), action: choice.action, breach });
            // Giving an order is no action, so a queen's order stands even after a fault.
            if ant.caste == Caste::Queen {
                effects.pending.queens.push(QueenAction { entity: *entity, order: choice.order, hatching: None });
            }
        }
    }

    /// Takes a step. Nothing changes if the rules forbid it.
    #[inline]
    fn step(
        &self,
        acting: &mut Acting,
        direction: Direction,
        wants_to_mark: bool,
        effects: &mut BatchEffects,
    ) -> Result<(), Breach> {
        let Self { colony, home, .. } = *self;
        let from = acting.ant.cell;
        let to = from.step(direction);
        // Whether an ant marks can't be predicted, so nothing here branches on it.
        let marks = wants_to_mark & self.rules.pheromone_enabled;
        let least_load = u32::from(marks);
        require(acting.ant.caste != Caste::Queen, Breach::QueenMoved)?;
        require(acting.choice.order.is_none(), Breach::NotAQueen)?;
        require(!self.board.blocks(to, colony), Breach::Blocked)?;
        require(acting.ant.carried() >= least_load, Breach::MarkedUnloaded)?;
        if self.occupancy.has_enemies(to, colony) && self.has_combat {
            cold_path();
            effects.pending.crossings.push(Crossing { entity: *acting.entity, colony, from, direction, marks, home });
        } else {
            acting.ant.walk(acting.trail, direction, home);
            effects.marks.push_if(marks, from);
        }
        Ok(())
    }

    /// Does any action but a step. Nothing changes if the rules forbid it.
    #[inline(never)]
    fn stay(&self, entity: Entity, ant: &mut Ant, choice: Choice, pending: &mut Pending) -> Result<(), Breach> {
        let Choice { action, order } = choice;
        let is_queen = ant.caste == Caste::Queen;
        require(order.is_none() || is_queen, Breach::NotAQueen)?;
        match action {
            Action::Take(resource) => {
                require(ant.caste == Caste::Worker, Breach::NotAWorker)?;
                require(ant.carried() < self.rules.capacity, Breach::Full)?;
                require(self.board.units(ant.cell, resource) > 0, Breach::NothingToTake)?;
                pending.claims.push(Claim { entity, ant: ant.id(), cell: ant.cell, resource });
            }
            Action::Drop(resource) => {
                let kind = resource as usize;
                require(ant.caste == Caste::Worker, Breach::NotAWorker)?;
                require(ant.cell == self.home, Breach::NotAtHome)?;
                require(ant.load[kind] > 0, Breach::NothingToDrop)?;
                ant.load[kind] -= 1;
                pending.delivered[ant.colony()][kind] += 1;
                if self.reports_loads && ant.load[kind] == 0 {
                    pending.unloaded.push((ant.id(), resource));
                }
            }
            Action::Heal => {
                require(ant.cell == self.home, Breach::NotAtHome)?;
                require(ant.wounded, Breach::NotWounded)?;
                ant.wounded = false;
            }
            Action::Hatch(caste) => {
                require(is_queen, Breach::NotAQueen)?;
                let cost = self.rules.cost(caste).ok_or(Breach::SecondQueen)?;
                require(cost <= self.food, Breach::TooLittleFood)?;
                pending.queens.push(QueenAction { entity, order, hatching: Some(caste) });
            }
            Action::Wait if is_queen => pending.queens.push(QueenAction { entity, order, hatching: None }),
            Action::Wait | Action::Move(_) | Action::MarkAndMove(_) => {}
        }
        Ok(())
    }
}

#[inline]
fn require(holds: bool, breach: Breach) -> Result<(), Breach> {
    if holds {
        return Ok(());
    }
    cold_path();
    Err(breach)
}
