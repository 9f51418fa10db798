//! The rivals that a player who is queen can choose to play against.

#[cfg(test)]
mod tests;

use crate::basics::error::Result;
use crate::brains::{BrainSpec, Roster};
use crate::play::setup::Setup;

#[derive(PartialEq, Eq)]
pub struct Rivals {
    pub name: &'static str,
    /// These are dealt out in turn to the colonies that are not the player's, as `--brain` takes them.
    brains: &'static [&'static str],
}

impl Rivals {
    pub const EASY: Self = Self { name: "Easy", brains: &["classic"] };
    /// Their queens plant no flags, and their calls are not passed on.
    pub const FAIR: Self = Self {
        name: "Fair",
        brains: &["mild warlord=warlord:flags=0,relays=0", "mild warden=warden:flags=0,relays=0"],
    };
    /// One cuts the player's roads while the other outgrows her.
    pub const HARD: Self = Self { name: "Hard", brains: &["warlord", "harvester"] };

    /// `setup` with these in every colony but the player's own.
    pub fn seated_in(&self, setup: &Setup, own_colony: usize, roster: &Roster) -> Result<Setup> {
        let mut seated = setup.clone();
        for (colony, brain) in self.seats(setup, own_colony) {
            seated.set_brain(colony, BrainSpec::parse(brain, roster)?);
        }
        Ok(seated)
    }

    pub fn are_seated_in(&self, setup: &Setup, own_colony: usize) -> bool {
        self.seats(setup, own_colony).all(|(colony, brain)| setup.brain(colony).to_string() == brain)
    }

    /// Each rival colony with its brain.
    fn seats(&self, setup: &Setup, own_colony: usize) -> impl Iterator<Item = (usize, &'static str)> {
        let colonies = (0..setup.colonies()).filter(move |&colony| colony != own_colony);
        colonies.zip(self.brains.iter().copied().cycle())
    }
}
