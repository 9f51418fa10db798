//! The duels on one cell: who meets whom, and who wins.

use bevy_ecs::prelude::*;

use crate::basics::chance::Chance;
use crate::basics::limits::MAX_COLONIES;
use crate::battle::state::ant::{Ant, AntId};
use crate::battle::state::caste::Caste;

/// A copy of an ant that shares its cell with an enemy.
#[derive(Clone, Copy)]
pub struct Fighter {
    pub entity: Entity,
    pub ant: Ant,
}

/// The ants that still stand on one cell.
#[derive(Default)]
pub struct Melee {
    by_colony: [Vec<Fighter>; MAX_COLONIES],
}

pub struct Outcome {
    pub winner: AntId,
    pub loser: Fighter,
}

/// Where a [`Melee`] keeps one of its fighters.
#[derive(Clone, Copy)]
struct Place {
    colony: usize,
    index: usize,
}

impl Melee {
    pub fn join(&mut self, fighter: Fighter) {
        self.by_colony[fighter.ant.colony()].push(fighter);
    }

    /// Fights one duel, and takes its loser out. There is none once only one colony is left.
    pub fn next_duel(&mut self, chance: &mut Chance) -> Option<Outcome> {
        let (first, second) = self.draw_pair(chance)?;
        let first_has_won = first_wins(self.ant(first), self.ant(second), chance);
        let (won, lost) = if first_has_won { (first, second) } else { (second, first) };
        let loser = self.by_colony[lost.colony].swap_remove(lost.index);
        let winner = &mut self.by_colony[won.colony][won.index].ant;
        if winner.caste == loser.ant.caste {
            winner.wounded = true;
        }
        winner.recovering = true;
        Some(Outcome { winner: winner.id(), loser })
    }

    /// Takes out all who are left, so that the melee can be used for the next cell.
    pub fn take_survivors(&mut self) -> impl Iterator<Item = Fighter> {
        self.by_colony.iter_mut().flat_map(|side| side.drain(..))
    }

    fn ant(&self, place: Place) -> &Ant {
        &self.by_colony[place.colony][place.index].ant
    }

    /// Draws two ants of different colonies, so that every such pair is as likely as the next.
    fn draw_pair(&self, chance: &mut Chance) -> Option<(Place, Place)> {
        let counts = self.by_colony.each_ref().map(|side| side.len() as u64);
        let total: u64 = counts.iter().sum();
        // Each of a colony's ants could meet any ant of another colony.
        let pairs_of_each_colony = counts.map(|count| count * (total - count));
        let first = self.draw_fighter(pairs_of_each_colony, chance)?;
        let mut enemies = counts;
        enemies[first.colony] = 0;
        let second = self.draw_fighter(enemies, chance)?;
        Some((first, second))
    }

    /// Draws a colony by its weight, and then one of its fighters. Gives `None` if all weights are 0.
    fn draw_fighter(&self, weights: [u64; MAX_COLONIES], chance: &mut Chance) -> Option<Place> {
        let mut ticket = chance.below_wide(weights.iter().sum());
        for (colony, weight) in weights.into_iter().enumerate() {
            if ticket < weight {
                let index = chance.below_wide(self.by_colony[colony].len() as u64) as usize;
                return Some(Place { colony, index });
            }
            ticket -= weight;
        }
        None
    }
}

fn first_wins(first: &Ant, second: &Ant, chance: &mut Chance) -> bool {
    // These pairs compare from the left, so caste counts first, and wounds only within a caste.
    let strength = |ant: &Ant| (ant.caste == Caste::Commander, !ant.wounded);
    if strength(first) == strength(second) { chance.percent(50) } else { strength(first) > strength(second) }
}
