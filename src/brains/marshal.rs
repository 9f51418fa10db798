//! The army: relay chains, couriers and guards, and more of them for every death.

use super::skills::Role::{Courier, Escort, Guard, Link};
use super::skills::{Court, Drill, Habits, Policy, Recollection, Style};
use crate::battle::{Decision, Report, Senses, Temper};

pub struct Marshal;

pub const TEMPER: Temper = Temper { explore: 6, trust: 98, switch: 40, recall: 6 };
const POLICY: Policy = Policy { growth: 850, workers_per_commander: 18, vengeance: 90, workers_per_reserve: 30 };

impl Style for Marshal {
    const HABITS: Habits = Habits { range: 230, recollection: Recollection::Harvests, wary: true };
    const DRILL: Drill = Drill { roles: &[Link, Link, Link, Link, Courier, Escort, Guard], guard_rounds: 18 };

    fn reign(court: &mut Court, report: &Report, senses: &Senses) -> Decision {
        let order = court.planned_order(&POLICY, report, senses);
        court.spend(&POLICY, report, senses).and_order(court.proclaim(order))
    }
}
