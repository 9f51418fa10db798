//! Going back in a live match, and playing on from there.

use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::live_match::{Branch, LiveMatch};
use super::rewind::Rewind;
use crate::format::clock;
use crate::watch::BackgroundRun;
use crate::window::base::actions::PlayerAction;
use crate::window::base::events::{MatchEnded, MatchJumped, RunLeft};
use crate::window::base::notices::Notice;
use crate::window::base::pace::{FrameBudget, PaceRequest};

pub fn seek(
    mut actions: MessageReader<PlayerAction>,
    mut live: ResMut<LiveMatch>,
    mut pace: MessageWriter<PaceRequest>,
    mut notices: MessageWriter<Notice>,
    mut jumped: MessageWriter<MatchJumped>,
) {
    let LiveMatch { run, rewind, branch, .. } = live.bypass_change_detection();
    let (present, mut has_jumped) = (run.session().game().tick(), false);
    for action in actions.read().filter(|_| branch.is_none()) {
        let tick = match *action {
            PlayerAction::Seek(tick) => tick,
            PlayerAction::CatchUp => present,
            PlayerAction::StepBack => {
                pace.write(PaceRequest::Pause);
                rewind.as_ref().map_or(present, |rewind| rewind.playback().position()).saturating_sub(1)
            }
            _ => continue,
        };
        if tick >= present {
            has_jumped |= rewind.take().is_some();
            continue;
        }
        match rewind.take().map_or_else(|| Rewind::of(run.session(), run.setup().threads.clone()), Ok) {
            Ok(past) => rewind.insert(past).seek(tick),
            Err(error) => _ = notices.write(Notice::warning(error.to_string())),
        }
    }
    if rewind.as_mut().is_some_and(Rewind::work) || has_jumped {
        live.set_changed();
        jumped.write(MatchJumped);
    }
}

/// In slices, until the branch has reached its tick and takes the match's place.
pub fn play_branch(mut live: ResMut<LiveMatch>, budget: Res<FrameBudget>, mut commands: Commands) {
    let started = Instant::now();
    let has_arrived = |Branch { run, tick, .. }: &mut Branch| {
        while run.session().game().tick() < *tick && run.advance(Duration::ZERO) {
            if started.elapsed() >= budget.0 {
                return false;
            }
        }
        true
    };
    let Some(Branch { mut run, tick, waiting }) = live.bypass_change_detection().branch.take_if(has_arrived) else {
        return;
    };
    // They were told the first time.
    run.session_mut().take_warnings();
    let refusals = Vec::from_iter(waiting.into_iter().filter_map(|change| Notice::of_failure(run.change(change))));
    let former = std::mem::replace(&mut live.run, run);
    let told = Notice::info(format!("Playing on from {}. The first run stays on the plots, dashed.", clock(tick)));
    for notice in [told].into_iter().chain(refusals).chain(Notice::of_failure(former.session().save_recording())) {
        commands.write_message(notice);
    }
    match live.first_run {
        Some(_) => _ = commands.write_message(RunLeft(former.summary())),
        None => live.first_run = Some(BackgroundRun::finish(former)),
    }
    (live.rewind, live.with_own_queen) = (None, None);
    commands.write_message(MatchJumped);
    if live.game().is_over() {
        commands.write_message(MatchEnded);
    }
}
