//! `grower`, the economy: many workers who remember all that they pass, and few commanders.

use super::skills::Role::{Escort, Guard, Picket};
use super::skills::{CommanderStyle, FindMemory, Policy, QueenPlan, WorkerStyle};
use super::style::Style;
use crate::battle::{Decision, Report, Senses};
use crate::brains::dials::Dials;

pub struct Grower;

const POLICY: Policy = Policy { growth: 1000, workers_per_commander: 60, vengeance: 60, workers_per_reserve: 50 };
/// Finds run out and workers die, so a new worker must have the time to earn her cost this often.
const PAYBACKS_WANTED: u64 = 2;

impl Style for Grower {
    const NAME: &str = "grower";
    const BLURB: &str = "An economy: remembers its finds, and times the switch to points.";
    const USUAL: Dials = Dials { explore: 6, trust: 98, switch: 50, recall: 6, ..Dials::NONE };
    const WORKERS: WorkerStyle = WorkerStyle { range: 230, remembers: FindMemory::Sightings, wary: true };
    const COMMANDERS: CommanderStyle =
        CommanderStyle { roles: &[Escort, Escort, Escort, Picket, Guard], guard_rounds: 16 };

    fn decide_for_queen(plan: &mut QueenPlan, report: &Report, senses: &Senses) -> Decision {
        // Early on, a low income only means that the food has not been found yet.
        let can_judge = plan.progress(report) >= plan.dials().switch * 2 / 3;
        let is_too_late_to_pay = plan.payback_ticks(report, senses) * PAYBACKS_WANTED > u64::from(report.ticks_left);
        if can_judge && is_too_late_to_pay {
            plan.stop_growing();
        }
        let order = plan.planned_order(&POLICY, report, senses);
        plan.remember_order(order);
        plan.spend(&POLICY, report, senses).and_order(order)
    }
}
