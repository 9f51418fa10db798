//! Looking at a match without touching it.

use bevy_ecs::prelude::*;

use super::game::Match;
use super::indexes::batches::DENSE;
use super::phases::hearing::{Calls, Shout, Speaker};
use super::players::controller::Controller;
use super::state::action::{Action, Choice};
use super::state::ant::{Ant, AntId};
use super::state::board::Board;
use super::state::caste::Caste;
use super::state::clock::{ActiveSettings, Clock, RulesVersion};
use super::state::colony::Colony;
use super::state::flags::{Flags, MovedFlags};
use super::state::log::{Fault, TickLog};
use super::state::notes::{Notes, Remarks};
use super::state::pheromone::Pheromone;
use super::state::trail::Trail;
use crate::settings::Settings;

/// Everything about one ant.
#[cfg_attr(not(feature = "window"), allow(dead_code, reason = "only the window shows it"))]
pub struct AntDetails<'a> {
    pub ant: &'a Ant,
    pub trail: &'a Trail,
    pub last_choice: Choice,
    pub note: Option<String>,
}

impl Match {
    pub fn seed(&self) -> u64 {
        self.world.resource::<Clock>().seed
    }

    pub fn rules_version(&self) -> RulesVersion {
        self.world.resource::<Clock>().rules
    }

    /// The number of whole ticks that have been played.
    pub fn tick(&self) -> u32 {
        self.world.resource::<Clock>().played
    }

    /// The work done so far, counted as one step for each worker and commander on each tick.
    pub fn ant_steps(&self) -> u64 {
        self.ant_steps
    }

    pub fn ticks_left(&self) -> u32 {
        self.settings().total_ticks().saturating_sub(self.tick())
    }

    pub fn is_over(&self) -> bool {
        self.ticks_left() == 0
    }

    pub fn settings(&self) -> &Settings {
        self.world.resource::<ActiveSettings>()
    }

    pub fn log(&self) -> &TickLog {
        self.world.resource()
    }

    /// What the ant did wrong, in words that follow its name. `fault` must be of the last tick.
    pub fn cause_of(&self, fault: &Fault) -> String {
        let colony = fault.ant.colony();
        if let Some(cause) = self.controller(colony).cause_of_fault(fault.ant.serial()) {
            return cause;
        }
        // A sandboxed ant's cause is left as its note, and so a replay has it too.
        if self.is_lost_turn(colony, fault.action) {
            let note = self.world.resource::<Notes>().by_ant.get(&fault.ant);
            return note.cloned().unwrap_or_else(|| "lost its turn".to_owned());
        }
        format!("can't {}: {}", fault.action, fault.breach)
    }

    /// Whether `action` only stands in for a decision that the colony's sandboxed bot failed to make.
    pub fn is_lost_turn(&self, colony: usize, action: Action) -> bool {
        let is_sandboxed = self.colony(colony).fuel.is_some();
        is_sandboxed && action == Action::FORFEIT
    }

    pub fn fault_in_words(&self, fault: &Fault) -> String {
        format!("fault on tick {}: ant {} {}", self.tick(), fault.ant.serial(), self.cause_of(fault))
    }

    pub fn board(&self) -> &Board {
        self.part(self.board)
    }

    pub fn colony(&self, index: usize) -> &Colony {
        self.part(self.anthills[index])
    }

    pub fn colonies(&self) -> impl ExactSizeIterator<Item = &Colony> + Clone {
        self.anthills.iter().map(|&anthill| self.part(anthill))
    }

    pub fn controller(&self, colony: usize) -> &dyn Controller {
        &*self.controllers()[colony]
    }

    /// The colonies, with the best first.
    pub fn ranking(&self) -> Vec<&Colony> {
        let mut colonies: Vec<_> = self.colonies().collect();
        colonies.sort_by_key(|colony| std::cmp::Reverse(colony.standing()));
        colonies
    }

    pub fn pheromone(&self, colony: usize) -> &Pheromone {
        self.part(self.anthills[colony])
    }

    /// All living ants, in no particular order.
    pub fn ants(&self) -> impl Iterator<Item = &Ant> {
        self.ants_with_trails().map(|(ant, _)| ant)
    }

    /// The queens and commanders, who have tables of their own.
    pub fn officers(&self) -> impl Iterator<Item = &Ant> {
        let tables = self.tables().map(|(_, ants, ..)| ants);
        tables.filter(|ants| ants.first().is_some_and(|ant| ant.caste != Caste::Worker)).flatten()
    }

    pub fn ants_with_trails(&self) -> impl Iterator<Item = (&Ant, &Trail)> {
        self.tables().flat_map(|(_, ants, trails, _)| ants.iter().zip(trails))
    }

    /// What each ant has last decided.
    pub fn choices(&self) -> impl Iterator<Item = (&Ant, &Trail, Choice)> {
        self.tables().flat_map(|(_, ants, trails, choices)| {
            ants.iter().zip(trails).zip(choices).map(|((ant, trail), choice)| (ant, trail, *choice))
        })
    }

    /// A number that is above the id of every ant that has lived so far.
    pub fn id_bound(&self) -> usize {
        // The 1 is the queen.
        let ants_ever = |colony: &Colony| 1 + colony.population() + colony.deaths;
        let first_unused_serial = self.colonies().map(ants_ever).max().unwrap_or(0);
        AntId::new(0, first_unused_serial).0 as usize
    }

    /// What controllers have said on this tick, once it has passed the phase Decide.
    pub fn remarks(&self) -> &Remarks {
        self.world.resource()
    }

    /// Each colony whose queen moves a flag on this tick, once it has passed the phase Decide.
    pub fn moved_flags(&self) -> impl Iterator<Item = (usize, Flags)> {
        let moved = self.world.resource::<MovedFlags>().by_colony;
        moved.into_iter().enumerate().filter_map(|(colony, flags)| Some((colony, flags?)))
    }

    /// Whom each of these ants will listen to on the next tick.
    pub fn speakers(&self, ants: &[Ant]) -> Vec<Option<Speaker>> {
        let shouts = self.world.resource::<Messages<Shout>>().iter_current_update_messages();
        let listeners = ants.len() as u32;
        let calls = Calls::of_each_colony(shouts.copied(), self.world.resource::<Clock>(), |_| listeners);
        let mut speakers = Vec::new();
        for ant in ants {
            calls[ant.colony()].listen(&mut [*ant], self.settings(), |_, speaker| speakers.push(speaker));
        }
        speakers
    }

    /// The columns of each table of ants. A table holds either one colony's workers or its officers.
    fn tables(&self) -> impl Iterator<Item = (&[Entity], &[Ant], &[Trail], &[Choice])> {
        self.ants.query_manual(&self.world).contiguous_iter_inner().expect(DENSE)
    }

    fn part<T: Component>(&self, entity: Entity) -> &T {
        self.world.get(entity).expect("the board, anthills and ants keep their components")
    }
}

#[cfg_attr(not(feature = "window"), allow(dead_code, reason = "only the window calls these"))]
impl Match {
    pub fn details(&self, id: AntId) -> Option<AntDetails<'_>> {
        let entity = self.entity_of(id)?;
        let described = self.controllers()[id.colony()].describe(self.world.entity(entity));
        Some(AntDetails {
            ant: self.part(entity),
            trail: self.part(entity),
            last_choice: *self.part::<Choice>(entity),
            note: described.or_else(|| self.world.resource::<Notes>().by_ant.get(&id).cloned()),
        })
    }

    /// The flags that `ant` senses.
    pub fn flags_of(&self, ant: &Ant) -> Flags {
        self.colony(ant.colony()).flags_sensed_by(ant, self.settings().flag_readers)
    }

    pub(super) fn entity_of(&self, id: AntId) -> Option<Entity> {
        self.tables().find_map(|(entities, ants, ..)| {
            let place = ants.iter().position(|ant| ant.id() == id)?;
            Some(entities[place])
        })
    }
}
