//! What the window opens on.

use std::sync::Arc;

use bevy::prelude::*;

use super::base::pace::{PaceAction, PaceRequest};
use super::base::screen::Screen;
use super::hunt;
use super::screens::live::{LastSetup, LiveMatch, StartMatch};
use super::screens::next_match::NextMatch;
use super::screens::replay::WatchedReplay;
use super::simon;
use crate::basics::chance;
use crate::basics::error::Result;
use crate::brains::Roster;
use crate::challenge::Challenge;
use crate::hunt::Hunt;
use crate::platform::ThreadPool;
use crate::platform::disk::StagedFile;
use crate::play::presets::FRONTIER;
use crate::play::setup::Setup;
use crate::simon::Options;
use crate::watch::Speed;
use crate::watch::tracking::Playback;
use crate::window::story::Run;

pub enum Opening {
    /// The match goes to `record` when it ends, or is left.
    Match {
        setup: Box<Setup>,
        paused: bool,
        record: Option<StagedFile>,
    },
    Replay(Box<Playback>, ThreadPool),
    /// One challenge, or else the list of them.
    Challenges(Option<Arc<Challenge>>),
    Hunt(String, Hunt),
    Simon(Options),
}

/// How fast the first screen runs.
#[derive(Default)]
pub struct OpeningPace {
    pub is_paused: bool,
    pub speed: Speed,
}

impl OpeningPace {
    pub(super) fn ask_for(self, world: &mut World) {
        world.write_message(PaceAction::SetSpeed(self.speed));
        if self.is_paused {
            world.write_message(PaceRequest::Pause);
        }
    }
}

impl Opening {
    /// Inserts what the first screen needs. The usual match waits behind a screen that has none of its own.
    pub(super) fn insert_into(self, app: &mut App, roster: &Roster) -> Result<()> {
        let world = app.world_mut();
        let usual_match = |seed| Setup::of_preset(FRONTIER, seed, roster);
        let screen = match self {
            Self::Match { setup, paused, record } => {
                start_live_match(world, *setup, record, roster)?;
                if paused {
                    world.write_message(PaceRequest::Pause);
                }
                Screen::Live
            }
            Self::Replay(playback, threads) => {
                remember_setup(world, Setup { threads, ..usual_match(playback.replay().seed) }, roster);
                world.insert_resource(WatchedReplay::new(*playback));
                Screen::Replay
            }
            Self::Challenges(chosen) => {
                start_live_match(world, usual_match(chance::draw_seed()), None, roster)?;
                if let Some(challenge) = chosen {
                    world.write_message(StartMatch::Challenge(challenge));
                }
                Screen::Challenges
            }
            Self::Hunt(name, start) => {
                start_live_match(world, usual_match(chance::draw_seed()), None, roster)?;
                world.insert_resource(hunt::WatchedHunt::new(name, Arc::new(start)));
                hunt::SCREEN
            }
            Self::Simon(options) => {
                start_live_match(world, usual_match(chance::draw_seed()), None, roster)?;
                world.insert_resource(simon::WatchedSimon::new(options, false)?);
                simon::SCREEN
            }
        };
        app.insert_state(screen);
        Ok(())
    }
}

fn start_live_match(world: &mut World, setup: Setup, record: Option<StagedFile>, roster: &Roster) -> Result<()> {
    let mut run = Run::start(&setup, [])?;
    if let Some(file) = record {
        run.session_mut().record_to(file);
    }
    world.insert_resource(LiveMatch::new(run, None));
    remember_setup(world, setup, roster);
    Ok(())
}

/// For "New match" and "Rematch".
fn remember_setup(world: &mut World, setup: Setup, roster: &Roster) {
    world.insert_resource(NextMatch::new(setup.clone(), roster.clone()));
    world.insert_resource(LastSetup::new(setup, None));
}
