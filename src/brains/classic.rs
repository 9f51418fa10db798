//! The plain rulebook.

use super::skills::{Court, Drill, Habits, Recollection, Role, Style};
use crate::battle::{Decision, Order, Report, Senses, Temper};

pub struct Classic;

pub const TEMPER: Temper = Temper { explore: 12, trust: 98, switch: 35, recall: 12 };
const WORKERS_PER_COMMANDER: u32 = 40;
/// The losses, in percent, at which the queen asks for food again to replace her dead.
const BEARABLE_SHORTFALL: u32 = 12;

impl Style for Classic {
    const HABITS: Habits = Habits { range: 230, recollection: Recollection::Nothing, wary: false };
    const DRILL: Drill = Drill { roles: &[Role::Picket], guard_rounds: 0 };

    fn reign(court: &mut Court, report: &Report, senses: &Senses) -> Decision {
        let order = match court.seasonal_order(report, senses) {
            Order::Points if court.shortfall(report) > BEARABLE_SHORTFALL => Order::Gather,
            order => order,
        };
        let commanders = senses.rules().commanders + report.workers / WORKERS_PER_COMMANDER;
        court.hatch(commanders, report, senses).and_order(court.proclaim(order))
    }
}
