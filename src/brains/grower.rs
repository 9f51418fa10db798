//! The economy: many workers who remember all that they pass, and few commanders.

use super::dials::Dials;
use super::skills::Role::{Escort, Guard, Picket};
use super::skills::{CommanderStyle, FindMemory, Policy, QueenPlan, Style, WorkerStyle};
use crate::battle::{Decision, Report, Senses};

pub struct Grower;

pub const DIALS: Dials = Dials { explore: 6, trust: 98, switch: 50, recall: 6, ..Dials::NONE };
const POLICY: Policy = Policy { growth: 1000, workers_per_commander: 60, vengeance: 60, workers_per_reserve: 50 };
/// Finds run out and workers die, so a new worker must have the time to earn her cost this often.
const PAYBACKS_WANTED: u64 = 2;

impl Style for Grower {
    const WORKERS: WorkerStyle = WorkerStyle { range: 230, remembers: FindMemory::Sightings, wary: true };
    const COMMANDERS: CommanderStyle =
        CommanderStyle { roles: &[Escort, Escort, Escort, Picket, Guard], guard_rounds: 16 };

    fn decide_for_queen(plan: &mut QueenPlan, report: &Report, senses: &Senses) -> Decision {
        // Early on, a low income only means that the food has not been found yet.
        let can_judge = plan.progress(report) >= plan.dials().switch * 2 / 3;
        if can_judge && plan.payback_ticks(report, senses) * PAYBACKS_WANTED > report.ticks_left.into() {
            plan.stop_growing();
        }
        let order = plan.planned_order(&POLICY, report, senses);
        plan.spend(&POLICY, report, senses).and_order(plan.announce(order))
    }
}
