//! What the built-in brains are made of. All of it runs on one ant's senses and memory.

mod court;
mod finds;
mod forager;
mod legs;
mod roles;
mod sentry;

pub use court::{Court, Policy};
pub use finds::Recollection;
pub use forager::{Forager, Habits};
pub use legs::Legs;
pub use roles::{Drill, Role};
pub use sentry::Sentry;

use crate::battle::{Brain, Caste, Decision, Report, Senses};
use crate::chance::Chance;

/// All that sets one built-in brain apart. Constants, so that none pays for a skill that it lacks.
pub trait Style: Send + Sync + 'static {
    const HABITS: Habits;
    const DRILL: Drill;

    /// The queen's turn. The court has already seen `report`.
    fn reign(court: &mut Court, report: &Report, senses: &Senses) -> Decision;
}

/// The brain that plays in a style.
pub struct Styled<S>(pub S);

/// The memory of an ant of any caste.
#[derive(Default)]
pub struct Memory {
    legs: Legs,
    mind: Mind,
}

#[derive(Default)]
enum Mind {
    #[default]
    Unborn,
    Worker(Forager),
    Commander(Sentry),
    /// Boxed, or every worker's memory would be as large as the queen's.
    Queen(Box<Court>),
}

impl<S: Style> Brain for Styled<S> {
    type Memory = Memory;

    #[inline]
    fn decide(&self, senses: &Senses, Memory { legs, mind }: &mut Memory, chance: &mut Chance) -> Decision {
        legs.reckon(senses);
        if matches!(mind, Mind::Unborn) {
            *mind = match senses.caste() {
                Caste::Worker => Mind::Worker(Forager::default()),
                Caste::Commander => Mind::Commander(Sentry::new(&S::DRILL, senses, chance)),
                Caste::Queen => Mind::Queen(Box::default()),
            };
        }
        match mind {
            Mind::Worker(forager) => forager.work::<S>(legs, senses, chance).into(),
            Mind::Commander(sentry) => sentry.serve(&S::DRILL, legs, senses, chance).into(),
            Mind::Queen(court) => senses.report().map_or_else(Decision::default, |report| {
                court.observe(&report);
                S::reign(court, &report, senses)
            }),
            Mind::Unborn => Decision::default(),
        }
    }

    fn note(&self, memory: &Memory) -> Option<String> {
        let doing = match &memory.mind {
            Mind::Unborn => return None,
            Mind::Worker(forager) => forager.doing(),
            Mind::Commander(sentry) => sentry.doing(),
            Mind::Queen(court) => court.doing(),
        };
        Some(doing.to_owned())
    }
}
