//! What a controller may do with its colony on one tick.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemState;

use super::rules::Rules;
use super::senses::{Senses, Surroundings};
use crate::basics::chance::Chance;
use crate::battle::indexes::batches::DENSE;
use crate::battle::state::action::Choice;
use crate::battle::state::ant::{Ant, AntId};
use crate::battle::state::caste::Caste;
use crate::battle::state::clock::ActiveSettings;
use crate::battle::state::colony::{Anthills, Colony, Fuel};
use crate::battle::state::decision::Decision;
use crate::battle::state::flags::{Flags, MovedFlags};
use crate::battle::state::notes::{Notes, Remarks};
use crate::battle::state::trail::Trail;

pub struct Turn<'a> {
    pub(in crate::battle) world: &'a mut World,
    pub(in crate::battle) colony: usize,
}

impl Turn<'_> {
    pub fn colony(&self) -> usize {
        self.colony
    }

    pub fn rules(&self) -> Rules {
        Rules::of(self.world.resource::<ActiveSettings>())
    }

    /// Visits the colony's ants, oldest first, each with its serial and its own chance.
    pub fn sense(&mut self, mut visit: impl FnMut(u32, &Senses, Chance)) {
        let mut state = SystemState::<(Surroundings, Query<(&Ant, &Trail)>)>::new(self.world);
        let (surroundings, ants) = state.get(self.world).expect("a match has a board");
        let views = surroundings.views();
        let view = &views[self.colony];
        let mut ants: Vec<_> = ants.iter().filter(|(ant, _)| ant.colony() == self.colony).collect();
        ants.sort_by_key(|(ant, _)| ant.serial);
        for (ant, trail) in ants {
            visit(ant.serial, &view.senses(ant, trail), view.chance(ant));
        }
    }

    /// Asks `decide` about each of the colony's ants, in no particular order.
    pub fn set_choices(&mut self, mut decide: impl FnMut(&Ant, &Trail) -> Decision) {
        let mut queens_decision = Decision::default();
        let mut query = self.world.query::<(&Ant, &Trail, &mut Choice)>();
        let tables = query.query_mut(self.world).contiguous_iter_inner().expect(DENSE);
        for (ants, trails, mut choices) in tables {
            let is_own_table = ants.first().is_some_and(|ant| ant.colony() == self.colony);
            if !is_own_table {
                continue;
            }
            for ((ant, trail), choice) in ants.iter().zip(trails).zip(choices.bypass_change_detection()) {
                let decision = decide(ant, trail);
                *choice = decision.choice(ant);
                if ant.caste == Caste::Queen {
                    queens_decision = decision;
                }
            }
        }
        let flags = self.flags_moved_by(&queens_decision);
        self.world.resource_mut::<MovedFlags>().by_colony[self.colony] = flags;
    }

    fn flags_moved_by(&mut self, decision: &Decision) -> Option<Flags> {
        if !decision.moves_flags() {
            return None;
        }
        let mut state = SystemState::<Surroundings>::new(self.world);
        let surroundings = state.get(self.world).expect("a match has a board");
        surroundings.views()[self.colony].moved_flags(decision)
    }

    /// Records all the fuel that the colony has used so far.
    pub fn set_fuel(&mut self, fuel: Fuel) {
        let anthill = self.world.resource::<Anthills>().by_colony[self.colony];
        self.world.get_mut::<Colony>(anthill).expect("an anthill keeps its colony").fuel = Some(fuel);
    }

    /// Leaves a note on an ant. An empty note takes the old one away.
    pub fn annotate(&mut self, serial: u32, note: String) {
        let ant = AntId::new(self.colony, serial);
        let notes = &mut self.world.resource_mut::<Notes>().by_ant;
        let before = if note.is_empty() { notes.remove(&ant) } else { notes.insert(ant, note.clone()) };
        if before.unwrap_or_default() != note {
            self.world.resource_mut::<Remarks>().notes.push((ant, note));
        }
    }
}
