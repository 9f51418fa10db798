//! The second phase: every ant picks its action.

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleConfigs;
use bevy_ecs::system::ScheduleSystem;

use super::ant::{Action, Ant, Caste, Choice, Officer};
use super::clock::InForce;
use super::colony::{Anthills, Colony};
use super::senses::Rules;

pub fn systems() -> ScheduleConfigs<ScheduleSystem> {
    overrule_queens.after(Thinking)
}

/// The systems by which brains choose.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Thinking;

/// Where the player is queen, the player's wishes replace the brain's choice.
fn overrule_queens(
    mut officers: Query<(&Ant, &mut Choice), With<Officer>>,
    mut colonies: Query<&mut Colony>,
    anthills: Res<Anthills>,
    settings: Res<InForce>,
) {
    if colonies.iter().all(|colony| colony.regency.is_none()) {
        return;
    }
    let rules = Rules::of(&settings);
    for (queen, mut choice) in officers.iter_mut().filter(|(ant, _)| ant.caste == Caste::Queen) {
        let Ok(mut colony) = colonies.get_mut(anthills.0[queen.colony()]) else { continue };
        let food = colony.food;
        if let Some(regency) = &mut colony.regency {
            let hatching =
                regency.hatchings.pop_front().filter(|&caste| rules.cost(caste).is_some_and(|cost| cost <= food));
            choice.0 = hatching.map_or(Action::Wait, Action::Hatch).and_order(regency.order);
        }
    }
}
