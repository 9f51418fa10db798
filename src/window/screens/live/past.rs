//! Going back in a live match, and playing on from there.

use std::time::Duration;

use bevy::prelude::*;

use super::background_run::BackgroundRun;
use super::last_setup::LastSetup;
use super::leaving::RunLeft;
use super::live_match::{BOT_PATIENCE, Branch, LiveMatch, Moment};
use super::rewind::Rewind;
use crate::basics::error::Result;
use crate::basics::format::clock;
use crate::platform::Instant;
use crate::watch::tracking::Playback;
use crate::window::base::events::{MatchEnded, MatchJumped, PastChanged};
use crate::window::base::notices::Notice;
use crate::window::base::pace::{FrameBudget, PaceRequest};
use crate::window::base::screen::Screen;
use crate::window::screens::timeline::TimelineAction;
use crate::window::story::Run;

pub fn move_through_time(
    mut actions: MessageReader<TimelineAction>,
    screen: Res<State<Screen>>,
    live: Option<ResMut<LiveMatch>>,
    mut commands: Commands,
) {
    let (Screen::Live, Some(mut resource)) = (**screen, live) else { return actions.clear() };
    let live = resource.bypass_change_detection();
    let present = live.session().game().tick();
    let was_rewound = live.playback().is_some();
    for action in actions.read() {
        let outcome = match *action {
            TimelineAction::Seek(tick) => go_to(live, tick),
            TimelineAction::CatchUp => go_to(live, present),
            TimelineAction::StepBack => {
                commands.write_message(PaceRequest::Pause);
                let tick = live.playback().map_or(present, Playback::position);
                go_to(live, tick.saturating_sub(1))
            }
            TimelineAction::Branch => {
                // The pause gives the player time to make a change.
                commands.write_message(PaceRequest::Pause);
                branch(live)
            }
        };
        if let Err(error) = outcome {
            commands.write_message(Notice::of_error(error));
        }
    }
    let has_jumped = match &mut live.moment {
        Moment::Present => was_rewound,
        Moment::Rewound(rewind) | Moment::Branching(rewind, _) => rewind.work(),
    };
    if has_jumped {
        resource.set_changed();
        commands.write_message(MatchJumped);
    }
}

fn branch(live: &mut LiveMatch) -> Result<()> {
    if let Moment::Present = live.moment {
        live.check_branching()?;
        let game = live.session().game();
        // Nothing can be changed at the very end.
        let tick = if game.is_over() { game.tick() / 2 } else { game.tick() };
        live.moment = Moment::Rewound(Rewind::of(&live.run, tick)?);
    }
    live.branch_off()
}

fn go_to(live: &mut LiveMatch, tick: u32) -> Result<()> {
    let is_past = tick < live.session().game().tick();
    match &mut live.moment {
        // The moment of a branch is fixed.
        Moment::Branching(..) => {}
        _ if !is_past => live.moment = Moment::Present,
        Moment::Rewound(rewind) => rewind.seek(tick),
        Moment::Present => {
            let mut rewind = Rewind::of(&live.run, tick)?;
            rewind.seek(tick);
            live.moment = Moment::Rewound(rewind);
        }
    }
    Ok(())
}

/// Plays a branch for a part of each frame, until it has reached its tick and takes the match's place.
pub fn play_branch(
    mut live: ResMut<LiveMatch>,
    mut last: ResMut<LastSetup>,
    budget: Res<FrameBudget>,
    mut commands: Commands,
) {
    let Moment::Branching(_, branch) = &mut live.bypass_change_detection().moment else { return };
    if !branch.play_for(**budget) {
        return;
    }
    let Moment::Branching(_, branch) = std::mem::take(&mut live.moment) else { return };
    let Branch { run, tick, waiting } = *branch;
    let mut former = std::mem::replace(&mut live.run, run);
    info!(tick, "changed the past of a match");

    // The player saw these warnings when the match was first played.
    live.run.session_mut().take_warnings();
    let recording = hand_over_recording(&mut former, &mut live);
    let time = clock(tick);
    let news = if waiting.is_empty() {
        format!("A new run waits at {time}: change a rule or paint, then press Resume.")
    } else {
        format!("Playing on from {time}.")
    };
    commands.write_message(Notice::info(format!("{news} How it first went stays on the plots, dashed.{recording}")));
    for change in waiting {
        if let Err(error) = live.run.change(change) {
            commands.write_message(Notice::of_error(error));
        }
    }
    last.setup = live.run.setup_at(tick);

    let is_first_of_match = live.other_runs.first.is_none();
    commands.write_message(RunLeft { summary: former.summary(), is_first_of_match });
    if is_first_of_match {
        live.other_runs.first = Some(BackgroundRun::finish(former));
    }
    live.other_runs.with_own_queen = None;
    commands.write_message(MatchJumped);
    commands.write_message(PastChanged);
    if live.game().is_over() {
        commands.write_message(MatchEnded);
    }
}

/// The file of `--record` follows the run that is on screen. Returns what to add to the notice about that.
fn hand_over_recording(former: &mut Run, live: &mut LiveMatch) -> String {
    if let Some(staged) = former.session_mut().take_record_file() {
        let sentence = format!(" {} will hold this run, not the one you left.", staged.name());
        live.run.session_mut().record_to(staged);
        sentence
    } else if let Some(file) = &live.recorded_to {
        format!(" {file} keeps the run that ended; File has “Save replay” for this one.")
    } else {
        String::new()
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
