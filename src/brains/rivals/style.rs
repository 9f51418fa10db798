//! What sets one rival apart from another, and the brain that plays in such a style.

use std::marker::PhantomData;

use super::skills::{CommanderPlan, CommanderStyle, QueenPlan, WorkerPlan, WorkerStyle, Workers};
use crate::basics::chance::Chance;
use crate::battle::{Brain, Caste, Decision, Report, Senses};
use crate::brains::common::Navigator;
use crate::brains::dials::{self, Dial, Dials};

/// All that sets one rival apart. It is made of constants, so that no brain pays for a skill that it lacks.
pub trait Style: Send + Sync + 'static {
    const NAME: &'static str;
    const BLURB: &'static str;
    /// The dials that a player can turn, and the values that they have otherwise.
    const DIALS: &'static [&'static Dial] = &[&dials::EXPLORE, &dials::TRUST, &dials::SWITCH, &dials::RECALL];
    const USUAL: Dials;
    const WORKERS: WorkerStyle;
    const COMMANDERS: CommanderStyle;

    /// Plays the queen's turn. The plan has already seen `report`.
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
    /// The queen is boxed, or every worker's memory would be as large as hers.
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
            Mind::Queen(plan) => {
                let Some(report) = senses.report() else { return Decision::default() };
                plan.observe(&report, self.dials);
                S::decide_for_queen(plan, &report, senses)
            }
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
