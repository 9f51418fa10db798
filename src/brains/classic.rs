//! The plain rulebook.

use super::skills::{Court, Habits, Memory};
use crate::battle::{Brain, Caste, Decision, Order, Report, Senses, Temper};
use crate::chance::Chance;

pub struct Classic;

pub const TEMPER: Temper = Temper { explore: 12, trust: 98, switch: 35, recall: 12 };
const HABITS: Habits = Habits { range: 230 };
const WORKERS_PER_COMMANDER: u32 = 40;
/// The losses, in percent, at which the queen asks for food again to replace her dead.
const BEARABLE_SHORTFALL: u32 = 12;

impl Brain for Classic {
    type Memory = Memory;

    #[inline]
    fn decide(&self, senses: &Senses, memory: &mut Memory, chance: &mut Chance) -> Decision {
        memory.legs.reckon(senses);
        match (senses.caste(), senses.report()) {
            (_, Some(report)) => reign(&mut memory.court, &report, senses),
            (Caste::Worker, _) => memory.forager.work(&HABITS, &mut memory.legs, senses, chance).into(),
            _ => memory.sentry.serve(&mut memory.legs, senses, chance).into(),
        }
    }

    fn note(&self, memory: &Memory) -> Option<String> {
        memory.note()
    }
}

fn reign(court: &mut Court, report: &Report, senses: &Senses) -> Decision {
    court.observe(report);
    let order = match court.seasonal_order(report, senses) {
        Order::Points if court.shortfall(report) > BEARABLE_SHORTFALL => Order::Gather,
        order => order,
    };
    let commanders = senses.rules().commanders + report.workers / WORKERS_PER_COMMANDER;
    court.hatch(commanders, report, senses).and_order(court.proclaim(order))
}
