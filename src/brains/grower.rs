//! The economy: many workers who remember all that they pass, and few commanders.

use super::skills::Role::{Escort, Guard, Picket};
use super::skills::{Court, Drill, Habits, Policy, Recollection, Style};
use crate::battle::{Decision, Report, Senses, Temper};

pub struct Grower;

pub const TEMPER: Temper = Temper { explore: 6, trust: 98, switch: 50, recall: 6 };
const POLICY: Policy = Policy { growth: 1000, workers_per_commander: 60, vengeance: 60, workers_per_reserve: 50 };
/// Finds run out and workers die, so a new worker must have the time to earn her cost this often.
const PAYBACKS_WANTED: u64 = 2;

impl Style for Grower {
    const HABITS: Habits = Habits { range: 230, recollection: Recollection::Sightings, wary: true };
    const DRILL: Drill = Drill { roles: &[Escort, Escort, Escort, Picket, Guard], guard_rounds: 16 };

    fn reign(court: &mut Court, report: &Report, senses: &Senses) -> Decision {
        // Early on, a low income only means that the food has not been found yet.
        let can_judge = court.progress(report) >= senses.temper().switch * 2 / 3;
        if can_judge && court.payback_ticks(report, senses) * PAYBACKS_WANTED > report.ticks_left.into() {
            court.stop_growing();
        }
        let order = court.planned_order(&POLICY, report, senses);
        court.spend(&POLICY, report, senses).and_order(court.proclaim(order))
    }
}
