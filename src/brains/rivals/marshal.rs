//! `marshal`, the army: relay chains, couriers and guards, and more of them for every death.

use super::skills::Role::{Courier, Escort, Guard, Link};
use super::skills::{CommanderStyle, FindMemory, Policy, QueenPlan, WorkerStyle};
use super::style::Style;
use crate::battle::{Decision, Report, Senses};
use crate::brains::dials::Dials;

pub struct Marshal;

const POLICY: Policy = Policy { growth: 850, workers_per_commander: 18, vengeance: 90, workers_per_reserve: 30 };

impl Style for Marshal {
    const NAME: &str = "marshal";
    const BLURB: &str = "Relay chains, couriers and guards; answers every death.";
    const USUAL: Dials = Dials { explore: 6, trust: 98, switch: 40, recall: 6, ..Dials::NONE };
    const WORKERS: WorkerStyle = WorkerStyle { range: 230, remembers: FindMemory::Harvests, wary: true };
    const COMMANDERS: CommanderStyle =
        CommanderStyle { roles: &[Link, Link, Link, Link, Courier, Escort, Guard], guard_rounds: 18 };

    fn decide_for_queen(plan: &mut QueenPlan, report: &Report, senses: &Senses) -> Decision {
        let order = plan.planned_order(&POLICY, report, senses);
        plan.remember_order(order);
        plan.spend(&POLICY, report, senses).and_order(order)
    }
}
