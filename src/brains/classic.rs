//! The plain rulebook.

use super::dials::Dials;
use super::skills::{CommanderStyle, FindMemory, QueenPlan, Role, Style, WorkerStyle};
use crate::battle::{Decision, Order, Report, Senses};

pub struct Classic;

pub const DIALS: Dials = Dials { explore: 12, trust: 98, switch: 35, recall: 12, ..Dials::NONE };
const WORKERS_PER_COMMANDER: u32 = 40;
/// The losses, in percent, at which the queen asks for food again to replace her dead.
const BEARABLE_SHORTFALL: u32 = 12;

impl Style for Classic {
    const WORKERS: WorkerStyle = WorkerStyle { range: 230, remembers: FindMemory::Nothing, wary: false };
    const COMMANDERS: CommanderStyle = CommanderStyle { roles: &[Role::Picket], guard_rounds: 0 };

    fn decide_for_queen(plan: &mut QueenPlan, report: &Report, senses: &Senses) -> Decision {
        let order = match plan.seasonal_order(report) {
            Order::Points if plan.shortfall(report) > BEARABLE_SHORTFALL => Order::Gather,
            order => order,
        };
        let commanders = senses.rules().commanders + report.workers / WORKERS_PER_COMMANDER;
        plan.hatch(commanders, report, senses).and_order(plan.announce(order))
    }
}
