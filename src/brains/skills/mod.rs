//! What the built-in brains are made of. All of it runs on one ant's senses and memory.

mod commander;
mod finds;
mod navigator;
mod queen;
mod roles;
mod worker;

pub use commander::CommanderPlan;
pub use finds::{FindMemory, wants};
pub use navigator::{Bearing, HOME, Navigator};
pub use queen::{Policy, QueenPlan};
pub use roles::{CommanderStyle, Role};
pub use worker::{WorkerPlan, WorkerStyle, marked_way_out};

use std::marker::PhantomData;

use worker::Workers;

use super::dials::Dials;
use crate::basics::chance::Chance;
use crate::battle::{Brain, Caste, Decision, Report, Senses};

/// All that sets one built-in brain apart. Constants, so that none pays for a skill that it lacks.
pub trait Style: Send + Sync + 'static {
    const WORKERS: WorkerStyle;
    const COMMANDERS: CommanderStyle;

    /// The queen's turn. The plan has already seen `report`.
    fn decide_for_queen(plan: &mut QueenPlan, report: &Report, senses: &Senses) -> Decision;
}

/// The brain that plays in a style.
pub struct Styled<S> {
    dials: Dials,
    style: PhantomData<S>,
}

impl<S> Styled<S> {
    pub fn new(dials: Dials) -> Self {
        Self { dials, style: PhantomData }
    }
}

impl<S: Style> Workers for S {
    const WORKERS: WorkerStyle = <S as Style>::WORKERS;
}

/// The memory of an ant of any caste.
#[derive(Default)]
pub struct Memory {
    navigator: Navigator,
    mind: Mind,
}

#[derive(Default)]
enum Mind {
    #[default]
    Unborn,
    Worker(WorkerPlan),
    Commander(CommanderPlan),
    /// Boxed, or every worker's memory would be as large as the queen's.
    Queen(Box<QueenPlan>),
}

impl<S: Style> Brain for Styled<S> {
    type Memory = Memory;

    #[inline]
    fn decide(&self, senses: &Senses, Memory { navigator, mind }: &mut Memory, chance: &mut Chance) -> Decision {
        navigator.count_step(senses);
        if matches!(mind, Mind::Unborn) {
            *mind = match senses.caste() {
                Caste::Worker => Mind::Worker(WorkerPlan::default()),
                Caste::Commander => Mind::Commander(CommanderPlan::new(&S::COMMANDERS, senses, chance)),
                Caste::Queen => Mind::Queen(Box::default()),
            };
        }
        match mind {
            Mind::Worker(plan) => plan.work::<S>(&self.dials, navigator, senses, chance).into(),
            Mind::Commander(plan) => plan.serve(&S::COMMANDERS, navigator, senses, chance).into(),
            Mind::Queen(plan) => senses.report().map_or_else(Decision::default, |report| {
                plan.observe(&report, self.dials);
                S::decide_for_queen(plan, &report, senses)
            }),
            Mind::Unborn => Decision::default(),
        }
    }

    fn note(&self, memory: &Memory) -> Option<String> {
        let doing = match &memory.mind {
            Mind::Unborn => return None,
            Mind::Worker(plan) => plan.doing(),
            Mind::Commander(plan) => plan.doing(),
            Mind::Queen(plan) => plan.doing(),
        };
        Some(doing.to_owned())
    }
}
