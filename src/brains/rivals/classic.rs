//! `classic`, the plain rulebook.

use super::skills::{CommanderStyle, FindMemory, QueenPlan, Role, WorkerStyle};
use super::style::Style;
use crate::battle::{Decision, Order, Report, Senses};
use crate::brains::dials::Dials;

pub struct Classic;

const WORKERS_PER_COMMANDER: u32 = 40;
/// The losses, in percent, at which the queen asks for food again to replace her dead.
const BEARABLE_SHORTFALL: u32 = 12;

impl Style for Classic {
    const NAME: &str = "classic";
    const BLURB: &str = "The plain rulebook.";
    const USUAL: Dials = Dials { explore: 12, trust: 98, switch: 35, recall: 12, ..Dials::NONE };
    const WORKERS: WorkerStyle = WorkerStyle { range: 230, remembers: FindMemory::Nothing, wary: false };
    const COMMANDERS: CommanderStyle = CommanderStyle { roles: &[Role::Picket], guard_rounds: 0 };

    fn decide_for_queen(plan: &mut QueenPlan, report: &Report, senses: &Senses) -> Decision {
        let mut order = plan.seasonal_order(report);
        if order == Order::Points && plan.shortfall(report) > BEARABLE_SHORTFALL {
            order = Order::Gather;
        }
        let commanders = senses.rules().commanders + report.workers / WORKERS_PER_COMMANDER;
        plan.remember_order(order);
        plan.hatch(commanders, report, senses).and_order(order)
    }
}
