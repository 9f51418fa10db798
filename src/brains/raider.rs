//! The hunter: commanders that lie in wait on supply lines, and raids by the whole colony.

use super::dials::Dials;
use super::skills::Role::{Escort, Hunter};
use super::skills::{CommanderStyle, FindMemory, Policy, QueenPlan, Style, WorkerStyle};
use crate::basics::limits::TICKS_PER_SECOND;
use crate::battle::{Decision, Order, Report, Senses};

pub struct Raider;

pub const DIALS: Dials = Dials { explore: 6, trust: 98, switch: 40, recall: 4, ..Dials::NONE };
const POLICY: Policy = Policy { growth: 850, workers_per_commander: 25, vengeance: 60, workers_per_reserve: 50 };
const RAID_TICKS: u32 = 100;

impl Style for Raider {
    const WORKERS: WorkerStyle = WorkerStyle { range: 230, remembers: FindMemory::Sightings, wary: true };
    const COMMANDERS: CommanderStyle = CommanderStyle { roles: &[Hunter, Hunter, Escort], guard_rounds: 14 };

    fn decide_for_queen(plan: &mut QueenPlan, report: &Report, senses: &Senses) -> Decision {
        let order = match plan.planned_order(&POLICY, report, senses) {
            order if order != Order::Home && is_time_to_raid(plan, report) => Order::Raid,
            order => order,
        };
        plan.spend(&POLICY, report, senses).and_order(plan.announce(order))
    }
}

/// A raid costs least at the switch, when the swarm also scouts for points, and just before the
/// call home, when a new outing would come too late.
fn is_time_to_raid(plan: &QueenPlan, report: &Report) -> bool {
    let Some(since_grown) = plan.ticks_since_grown() else { return false };
    // A short match has no time to spare for it.
    let length = RAID_TICKS.min((since_grown + report.ticks_left) / 10);
    since_grown < length || report.ticks_left < plan.dials().recall * TICKS_PER_SECOND + length
}
