//! Going back in a live match, and playing on from there.

use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::last_setup::LastSetup;
use super::live_match::{BOT_PATIENCE, Branch, LiveMatch};
use super::rewind::Rewind;
use crate::format::clock;
use crate::watch::BackgroundRun;
use crate::window::base::actions::PlayerAction;
use crate::window::base::events::{MatchEnded, MatchJumped, PastChanged, RunLeft};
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
        match rewind.take().map_or_else(|| Rewind::of(run, tick), Ok) {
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
pub fn play_branch(
    mut live: ResMut<LiveMatch>,
    mut last: ResMut<LastSetup>,
    budget: Res<FrameBudget>,
    mut commands: Commands,
) {
    let arrived = live.bypass_change_detection().branch.take_if(|branch| branch.play_for(budget.0));
    let Some(Branch { mut run, tick, waiting }) = arrived else { return };
    // They were told the first time.
    run.session_mut().take_warnings();
    let refusals = Vec::from_iter(waiting.into_iter().filter_map(|change| Notice::of_failure(run.change(change))));
    last.setup = run.setup_at(tick);

    let mut former = std::mem::replace(&mut live.run, run);
    let mut told = format!("Playing on from {}. How it first went stays on the plots, dashed.", clock(tick));
    if let Some(file) = former.session_mut().take_record_file() {
        told += &format!(" {} will hold this run, not the one you left.", file.path().display());
        live.run.session_mut().record_to(file);
    } else if let Some(path) = &live.recorded_to {
        told += &format!(" {} keeps the run that ended; File has “Save replay” for this one.", path.display());
    }
    for notice in [Notice::info(told)].into_iter().chain(refusals) {
        commands.write_message(notice);
    }

    let is_first_of_match = live.first_run.is_none();
    commands.write_message(RunLeft { summary: former.summary(), is_first_of_match });
    if is_first_of_match {
        live.first_run = Some(BackgroundRun::finish(former));
    }
    live.rewind = None;
    live.with_own_queen = None;
    commands.write_message(MatchJumped).write_message(PastChanged);
    if live.game().is_over() {
        commands.write_message(MatchEnded);
    }
}

impl Branch {
    /// Says whether it has reached its tick.
    fn play_for(&mut self, time: Duration) -> bool {
        let started = Instant::now();
        while self.run.session().game().tick() < self.tick && !self.run.session().game().is_over() {
            self.run.advance(BOT_PATIENCE);
            if started.elapsed() >= time {
                return false;
            }
        }
        true
    }
}
