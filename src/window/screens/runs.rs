//! The last runs, and which of them lie over the plots.

use std::collections::VecDeque;

use bevy::prelude::*;

use crate::settings::TICKS_PER_SECOND;
use crate::watch::Summary;
use crate::window::base::actions::{ActionSystems, PlayerAction};
use crate::window::base::events::RunLeft;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<EarlierRuns>()
        .add_systems(PreUpdate, obey.in_set(ActionSystems::Apply))
        .add_systems(Update, keep);
}

const RUNS_KEPT: usize = 8;
/// One that was left sooner has nothing to show.
const LEAST_TICKS: u32 = 3 * TICKS_PER_SECOND;

/// The latest first.
#[derive(Resource, Default, Deref)]
pub struct EarlierRuns(VecDeque<EarlierRun>);

pub struct EarlierRun {
    pub number: u32,
    pub summary: Summary,
    pub is_overlaid: bool,
}

fn keep(mut left: MessageReader<RunLeft>, mut runs: ResMut<EarlierRuns>) {
    for RunLeft(summary) in left.read().filter(|left| left.0.is_over || left.0.result.ticks >= LEAST_TICKS) {
        let number = runs.front().map_or(1, |latest| latest.number + 1);
        runs.0.push_front(EarlierRun { number, summary: summary.clone(), is_overlaid: false });
        runs.0.truncate(RUNS_KEPT);
    }
}

fn obey(mut actions: MessageReader<PlayerAction>, mut runs: ResMut<EarlierRuns>) {
    for action in actions.read() {
        if let PlayerAction::ToggleOverlay(number) = *action {
            runs.0.iter_mut().for_each(|run| run.is_overlaid ^= run.number == number);
        }
    }
}
