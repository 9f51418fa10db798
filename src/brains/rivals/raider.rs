//! `raider`, the hunter: commanders that lie in wait on supply lines, and raids by the whole colony.

use super::skills::Role::{Escort, Hunter};
use super::skills::{CommanderStyle, FindMemory, Policy, QueenPlan, WorkerStyle};
use super::style::Style;
use crate::basics::limits::TICKS_PER_SECOND;
use crate::battle::{Decision, Order, Report, Senses};
use crate::brains::dials::Dials;

pub struct Raider;

const POLICY: Policy = Policy { growth: 850, workers_per_commander: 25, vengeance: 60, workers_per_reserve: 50 };
const RAID_TICKS: u32 = 100;

impl Style for Raider {
    const NAME: &str = "raider";
    const BLURB: &str = "Hunts supply lines, and sends the whole colony on raids.";
    const USUAL: Dials = Dials { explore: 6, trust: 98, switch: 40, recall: 4, ..Dials::NONE };
    const WORKERS: WorkerStyle = WorkerStyle { range: 230, remembers: FindMemory::Sightings, wary: true };
    const COMMANDERS: CommanderStyle = CommanderStyle { roles: &[Hunter, Hunter, Escort], guard_rounds: 14 };

    fn decide_for_queen(plan: &mut QueenPlan, report: &Report, senses: &Senses) -> Decision {
        let mut order = plan.planned_order(&POLICY, report, senses);
        if order != Order::Home && is_time_to_raid(plan, report) {
            order = Order::Raid;
        }
        plan.remember_order(order);
        plan.spend(&POLICY, report, senses).and_order(order)
    }
}

/// A raid costs least at the switch, when the swarm also scouts for points, and just before the
/// call home, when a new outing would come too late.
fn is_time_to_raid(plan: &QueenPlan, report: &Report) -> bool {
    let Some(since_grown) = plan.ticks_since_grown() else { return false };
    // A short match has less time to spare for a raid.
    let raid_ticks = RAID_TICKS.min((since_grown + report.ticks_left) / 10);
    let recall_ticks = plan.dials().recall * TICKS_PER_SECOND;
    since_grown < raid_ticks || report.ticks_left < recall_ticks + raid_ticks
}
