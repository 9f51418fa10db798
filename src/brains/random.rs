//! `random`, a floor to compare with: it keeps the rules, and has no plan.

use crate::basics::chance::Chance;
use crate::basics::grid::Direction;
use crate::battle::{Action, Brain, Caste, Decision, Senses};
use crate::map::Resource;

pub struct Random;

impl Brain for Random {
    type Memory = ();

    #[inline]
    fn decide(&self, senses: &Senses, (): &mut (), chance: &mut Chance) -> Decision {
        let mut choices = Choices::default();
        if let Some(report) = senses.report() {
            for caste in [Caste::Worker, Caste::Commander] {
                let can_pay = senses.rules().cost(caste).is_some_and(|cost| cost <= report.food);
                choices.add_if(can_pay, Action::Hatch(caste));
            }
        } else {
            for direction in Direction::ALL {
                choices.add_if(!senses.beside(direction).is_blocked(), Action::Move(direction));
            }
            let has_room = senses.caste() == Caste::Worker && senses.load() < senses.rules().capacity;
            for resource in Resource::ALL {
                choices.add_if(has_room && senses.here().units(resource) > 0, Action::Take(resource));
                choices.add_if(senses.at_home() && senses.carried(resource) > 0, Action::Drop(resource));
            }
            choices.add_if(senses.at_home() && senses.wounded(), Action::Heal);
        }
        choices.pick(chance).into()
    }
}

/// The actions that an ant is allowed, kept off the heap.
#[derive(Default)]
struct Choices {
    /// There is room for four steps, taking and dropping either resource, and healing.
    actions: [Action; 9],
    count: usize,
}

impl Choices {
    /// Every ant calls this several times a tick, so it has no branch: an action that isn't allowed is written too,
    /// but not counted, and the next one overwrites it.
    #[inline]
    fn add_if(&mut self, is_allowed: bool, action: Action) {
        self.actions[self.count] = action;
        self.count += usize::from(is_allowed);
    }

    #[inline]
    fn pick(&self, chance: &mut Chance) -> Action {
        chance.pick(&self.actions[..self.count]).unwrap_or(Action::Wait)
    }
}
