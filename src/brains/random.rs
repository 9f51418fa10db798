//! A floor to compare with: it keeps the rules, and has no plan.

use crate::basics::chance::Chance;
use crate::basics::grid::Direction;
use crate::battle::{Action, Brain, Caste, Decision, Senses};
use crate::map::Resource;

pub struct Random;

impl Brain for Random {
    type Memory = ();

    #[inline]
    fn decide(&self, senses: &Senses, (): &mut (), chance: &mut Chance) -> Decision {
        let mut allowed = [Action::Wait; 9];
        let mut count = 0;
        let mut allow = |action, is_allowed: bool| {
            allowed[count] = action;
            count += usize::from(is_allowed);
        };
        if let Some(report) = senses.report() {
            for caste in [Caste::Worker, Caste::Commander] {
                allow(Action::Hatch(caste), senses.rules().cost(caste).is_some_and(|cost| cost <= report.food));
            }
        } else {
            for direction in Direction::ALL {
                allow(Action::Move(direction), !senses.beside(direction).is_blocked());
            }
            let has_room = senses.caste() == Caste::Worker && senses.load() < senses.rules().capacity;
            for resource in Resource::ALL {
                allow(Action::Take(resource), has_room && senses.here().units(resource) > 0);
                allow(Action::Drop(resource), senses.at_home() && senses.carried(resource) > 0);
            }
            allow(Action::Heal, senses.at_home() && senses.wounded());
        }
        chance.pick(&allowed[..count]).unwrap_or_default().into()
    }
}
