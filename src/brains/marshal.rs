//! The army: relay chains, couriers and guards, and more of them for every death.

use super::dials::Dials;
use super::skills::Role::{Courier, Escort, Guard, Link};
use super::skills::{CommanderStyle, FindMemory, Policy, QueenPlan, Style, WorkerStyle};
use crate::battle::{Decision, Report, Senses};

pub struct Marshal;

pub const DIALS: Dials = Dials { explore: 6, trust: 98, switch: 40, recall: 6, ..Dials::NONE };
const POLICY: Policy = Policy { growth: 850, workers_per_commander: 18, vengeance: 90, workers_per_reserve: 30 };

impl Style for Marshal {
    const WORKERS: WorkerStyle = WorkerStyle { range: 230, remembers: FindMemory::Harvests, wary: true };
    const COMMANDERS: CommanderStyle =
        CommanderStyle { roles: &[Link, Link, Link, Link, Courier, Escort, Guard], guard_rounds: 18 };

    fn decide_for_queen(plan: &mut QueenPlan, report: &Report, senses: &Senses) -> Decision {
        let order = plan.planned_order(&POLICY, report, senses);
        plan.spend(&POLICY, report, senses).and_order(plan.announce(order))
    }
}
