//! The hunter: commanders that lie in wait on supply lines, and raids by the whole colony.

use super::skills::Role::{Escort, Hunter};
use super::skills::{Court, Drill, Habits, Policy, Recollection, Style};
use crate::battle::{Decision, Order, Report, Senses, Temper};
use crate::settings::TICKS_PER_SECOND;

pub struct Raider;

pub const TEMPER: Temper = Temper { explore: 6, trust: 98, switch: 40, recall: 4 };
const POLICY: Policy = Policy { growth: 850, workers_per_commander: 25, vengeance: 60, workers_per_reserve: 50 };
const RAID_TICKS: u32 = 100;

impl Style for Raider {
    const HABITS: Habits = Habits { range: 230, recollection: Recollection::Sightings, wary: true };
    const DRILL: Drill = Drill { roles: &[Hunter, Hunter, Escort], guard_rounds: 14 };

    fn reign(court: &mut Court, report: &Report, senses: &Senses) -> Decision {
        let order = match court.planned_order(&POLICY, report, senses) {
            order if order != Order::Home && is_time_to_raid(court, report, senses) => Order::Raid,
            order => order,
        };
        court.spend(&POLICY, report, senses).and_order(court.proclaim(order))
    }
}

/// A raid costs least at the switch, when the swarm also scouts for points, and just before the
/// call home, when a new outing would come too late.
fn is_time_to_raid(court: &Court, report: &Report, senses: &Senses) -> bool {
    let Some(since_grown) = court.ticks_since_grown() else { return false };
    // A short match has no time to spare for it.
    let length = RAID_TICKS.min((since_grown + report.ticks_left) / 10);
    since_grown < length || report.ticks_left < senses.temper().recall * TICKS_PER_SECOND + length
}
