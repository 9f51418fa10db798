//! The second phase: every ant picks its action.

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleConfigs;
use bevy_ecs::system::ScheduleSystem;

use crate::battle::players::brain::Thinking;
use crate::battle::players::rules::Rules;
use crate::battle::state::action::{Action, Choice};
use crate::battle::state::ant::{Ant, Officer};
use crate::battle::state::caste::Caste;
use crate::battle::state::clock::ActiveSettings;
use crate::battle::state::colony::{Anthills, Colony};
use crate::battle::state::flags::MovedFlags;

pub fn systems() -> ScheduleConfigs<ScheduleSystem> {
    overrule_queens.after(Thinking)
}

/// Where the player is queen, the player's commands replace the brain's choice.
fn overrule_queens(
    mut officers: Query<(&Ant, &mut Choice), With<Officer>>,
    mut colonies: Query<&mut Colony>,
    mut moved: ResMut<MovedFlags>,
    anthills: Res<Anthills>,
    settings: Res<ActiveSettings>,
) {
    if colonies.iter().all(|colony| colony.player_queen.is_none()) {
        return;
    }
    let rules = Rules::of(&settings);
    for (queen, mut choice) in officers.iter_mut().filter(|(ant, _)| ant.caste == Caste::Queen) {
        let Ok(mut colony) = colonies.get_mut(anthills.by_colony[queen.colony()]) else { continue };
        let food = colony.food;
        let flags_before = colony.flags.latest();
        let Some(player_queen) = &mut colony.player_queen else { continue };
        let hatching = player_queen.next_hatching(food, |caste| rules.cost(caste));
        *choice = Choice { action: hatching.map_or(Action::Wait, Action::Hatch), order: Some(player_queen.order) };
        if settings.flags
            && let Some(flags) = player_queen.flags
        {
            moved.by_colony[queen.colony()] = (flags != flags_before).then_some(flags);
        }
    }
}
