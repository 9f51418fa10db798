//! The last runs, and which of them lie over the plots.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::live::LiveMatch;
use crate::settings::TICKS_PER_SECOND;
use crate::watch::Summary;
use crate::window::base::actions::{ActionSystems, PlayerAction};
use crate::window::base::events::RunLeft;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<EarlierRuns>()
        .add_systems(PreUpdate, obey.in_set(ActionSystems::Apply))
        .add_systems(Update, (keep, follow_first_run).chain());
}

const RUNS_KEPT: usize = 8;
/// One that was left sooner has nothing to show.
const LEAST_TICKS: u32 = 3 * TICKS_PER_SECOND;

/// The latest first.
#[derive(Resource, Default, Deref)]
pub struct EarlierRuns {
    #[deref]
    runs: VecDeque<EarlierRun>,
    /// The number of the run that the last match with a changed past began as.
    pub first_of_match: u32,
}

pub struct EarlierRun {
    pub number: u32,
    pub summary: Summary,
    pub is_overlaid: bool,
}

fn keep(mut left: MessageReader<RunLeft>, mut earlier: ResMut<EarlierRuns>) {
    for RunLeft { summary, is_first_of_match } in left.read() {
        if !is_first_of_match && !summary.is_over && summary.result.ticks < LEAST_TICKS {
            continue;
        }
        let number = earlier.front().map_or(1, |latest| latest.number + 1);
        if *is_first_of_match {
            earlier.first_of_match = number;
        }
        earlier.runs.push_front(EarlierRun { number, summary: summary.clone(), is_overlaid: false });
        // The run that the end card names stays in the list.
        let oldest = earlier.iter().rposition(|run| run.number != earlier.first_of_match);
        if let Some(oldest) = oldest.filter(|_| earlier.len() > RUNS_KEPT) {
            earlier.runs.remove(oldest);
        }
    }
}

/// It is listed as soon as it is left, and comes to its end in the background.
fn follow_first_run(live: If<Res<LiveMatch>>, mut earlier: ResMut<EarlierRuns>) {
    let Some(ended) = live.first_run().map(|run| run.summary()).filter(|summary| summary.is_over) else { return };
    let number = earlier.first_of_match;
    if let Some(listed) = earlier.runs.iter_mut().find(|run| run.number == number && !run.summary.is_over) {
        listed.summary = ended.clone();
    }
}

fn obey(mut actions: MessageReader<PlayerAction>, mut runs: ResMut<EarlierRuns>) {
    for action in actions.read() {
        if let PlayerAction::ToggleOverlay(number) = *action {
            runs.runs.iter_mut().for_each(|run| run.is_overlaid ^= run.number == number);
        }
    }
}
