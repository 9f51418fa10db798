//! The last runs, and which of them lie over the plots.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::live::{LiveMatch, LiveSystems, RunLeft};
use crate::basics::limits::TICKS_PER_SECOND;
use crate::window::base::action::Action;
use crate::window::base::schedules::{ActionSystems, HandleActions, UpdateSystems};
use crate::window::story::Summary;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<EarlierRuns>().add_message::<ToggleOverlay>();
    app.add_systems(HandleActions, toggle_overlays.in_set(ActionSystems::OtherScreens));
    app.add_systems(
        Update,
        (list_left_runs, follow_first_run).chain().in_set(UpdateSystems::Screens).after(LiveSystems),
    );
}

const RUNS_KEPT: usize = 8;
/// A run that was left sooner has nothing to show.
const LEAST_TICKS: u32 = 3 * TICKS_PER_SECOND;

/// Lays the run with this number over the plots, or takes it off.
#[derive(Message, Clone, Copy)]
pub struct ToggleOverlay(pub u32);

impl Action for ToggleOverlay {}

/// The latest run comes first.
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

fn list_left_runs(mut left: MessageReader<RunLeft>, mut earlier: ResMut<EarlierRuns>) {
    for RunLeft { summary, is_first_of_match } in left.read() {
        if !is_first_of_match && !summary.is_over && summary.result.ticks < LEAST_TICKS {
            continue;
        }
        let number = earlier.front().map_or(1, |latest| latest.number + 1);
        if *is_first_of_match {
            earlier.first_of_match = number;
        }
        earlier.runs.push_front(EarlierRun { number, summary: summary.clone(), is_overlaid: false });
        if earlier.len() > RUNS_KEPT {
            // The run that the end card names stays in the list.
            let oldest = earlier.iter().rposition(|run| run.number != earlier.first_of_match);
            earlier.runs.remove(oldest.expect("only one run has that number"));
        }
    }
}

/// A match's first run is listed as soon as it is left, and comes to its end in the background.
fn follow_first_run(live: If<Res<LiveMatch>>, mut earlier: ResMut<EarlierRuns>) {
    let Some(first_run) = live.first_run() else { return };
    if !first_run.summary().is_over {
        return;
    }
    let number = earlier.first_of_match;
    if let Some(listed) = earlier.runs.iter_mut().find(|run| run.number == number && !run.summary.is_over) {
        listed.summary = first_run.summary().clone();
    }
}

fn toggle_overlays(mut actions: MessageReader<ToggleOverlay>, mut earlier: ResMut<EarlierRuns>) {
    for &ToggleOverlay(number) in actions.read() {
        if let Some(run) = earlier.runs.iter_mut().find(|run| run.number == number) {
            run.is_overlaid = !run.is_overlaid;
        }
    }
}
