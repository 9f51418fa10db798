//! The door for choices made outside the match, by a bot or read from a replay.
//!
//! Senses go out after the phase Hear, and choices come in before the phase Decide.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemState;

use super::Match;
use super::ant::{Ant, AntId, Choice, Decision};
use super::crew::DENSE;
use super::log::TickLog;
use super::senses::{Senses, Surroundings};
use super::trail::Trail;

/// What bots have said about their living ants.
#[derive(Resource, Clone, Default)]
pub struct Notes(pub BTreeMap<AntId, String>);

pub fn forget_the_dead(mut notes: ResMut<Notes>, log: Res<TickLog>) {
    for duel in &log.duels {
        notes.0.remove(&duel.loser);
    }
}

impl Match {
    /// Visits the colony's ants, oldest first, each with its serial.
    pub fn sense(&mut self, colony: usize, mut visit: impl FnMut(u32, &Senses)) {
        let mut state = SystemState::<Surroundings>::new(&mut self.world);
        let surroundings = state.get(&self.world).expect("a match has a board");
        let views = surroundings.views();
        let mut ants: Vec<_> = self.ants_with_trails().filter(|(ant, _)| ant.colony() == colony).collect();
        ants.sort_by_key(|(ant, _)| ant.serial);
        for (ant, trail) in ants {
            visit(ant.serial, &views[colony].senses(ant, trail));
        }
    }

    /// Sets the choice of each ant for which `decide` has one.
    pub fn dictate(&mut self, mut decide: impl FnMut(&Ant, &Trail) -> Option<Decision>) {
        let mut query = self.world.query::<(&Ant, &Trail, &mut Choice)>();
        for (ants, trails, mut choices) in query.query_mut(&mut self.world).contiguous_iter_inner().expect(DENSE) {
            for ((ant, trail), choice) in ants.iter().zip(trails).zip(choices.bypass_change_detection()) {
                choice.0 = decide(ant, trail).unwrap_or(choice.0);
            }
        }
    }

    /// An empty note takes the old one away.
    pub fn annotate(&mut self, ant: AntId, note: &str) {
        let notes = &mut self.world.resource_mut::<Notes>().0;
        if note.is_empty() {
            notes.remove(&ant)
        } else {
            notes.insert(ant, note.to_owned())
        };
    }

    pub fn note(&self, ant: AntId) -> &str {
        self.world.resource::<Notes>().0.get(&ant).map_or("", String::as_str)
    }

    /// The colony can no longer win.
    pub fn fail(&mut self, colony: usize, error: String) {
        self.colony_mut(colony).error = Some(error);
    }
}
