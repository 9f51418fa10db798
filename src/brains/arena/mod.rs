//! The brains of the arena: `harvester`, `warlord` and `warden`. They share their skills, and
//! differ in what their commanders are for. All of it runs on one ant's senses and memory.
//!
//! Where every worker reads flags and the queen is told of every load, as in `arena`, workers are
//! [`Worker`]s. Where news is scarcer, as in `frontier`, they are [`Forager`]s, and some commanders scout.

mod commander;
mod doctrine;
mod forager;
mod fronts;
mod habits;
mod queen;
mod reckoning;
mod route;
mod scout;
mod sightings;
mod sites;
mod walker;
mod worker;

pub use doctrine::{Doctrine, HARVESTER, WARDEN, WARLORD};

use super::dials::Dials;
use crate::basics::chance::Chance;
use crate::battle::{Brain, Caste, Decision, Senses};
use commander::Commander;
use doctrine::is_news_scarce;
use forager::Forager;
use queen::Queen;
use walker::Walker;
use worker::Worker;

pub struct Arena {
    pub doctrine: &'static Doctrine,
    pub dials: Dials,
}

#[derive(Default)]
pub struct Memory {
    walker: Walker,
    mind: Mind,
}

#[derive(Default)]
enum Mind {
    #[default]
    Unborn,
    Worker(Worker),
    Forager(Forager),
    Commander(Commander),
    /// The queen is boxed, or every worker's memory would be as large as hers.
    Queen(Box<Queen>),
}

impl Brain for Arena {
    type Memory = Memory;

    #[inline]
    fn decide(&self, senses: &Senses, Memory { walker, mind }: &mut Memory, chance: &mut Chance) -> Decision {
        walker.begin_tick(&self.dials, senses);
        if matches!(mind, Mind::Unborn) {
            *mind = match senses.caste() {
                Caste::Worker if is_news_scarce(senses.rules()) => Mind::Forager(Forager::default()),
                Caste::Worker => Mind::Worker(Worker::new(&self.dials, chance)),
                Caste::Commander => Mind::Commander(Commander::new(self.doctrine, &self.dials, walker, senses, chance)),
                Caste::Queen => Mind::Queen(Box::default()),
            };
        }
        match mind {
            Mind::Worker(worker) => worker.work(&self.dials, walker, senses, chance).into(),
            Mind::Forager(forager) => forager.work(&self.dials, walker, senses, chance).into(),
            Mind::Commander(commander) => commander.serve(&self.dials, walker, senses, chance).into(),
            Mind::Queen(queen) => {
                let dials = self.doctrine.dials_for_queen(self.dials, senses.rules());
                queen.rule(&dials, senses)
            }
            Mind::Unborn => Decision::default(),
        }
    }

    fn note(&self, memory: &Memory) -> Option<String> {
        let doing = match &memory.mind {
            Mind::Unborn => return None,
            Mind::Worker(worker) => worker.doing(),
            Mind::Forager(forager) => forager.doing(),
            Mind::Commander(commander) => commander.doing(),
            Mind::Queen(queen) => queen.doing(),
        };
        Some(doing.to_owned())
    }
}
