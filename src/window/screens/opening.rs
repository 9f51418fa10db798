//! What the window opens on.

use std::sync::Arc;

use bevy::prelude::*;

use super::hunt::WatchedHunt;
use super::live::{LastSetup, LiveMatch};
use super::next_match::NextMatch;
use super::replay::WatchedReplay;
use super::simon::WatchedSimon;
use crate::battle::ThreadPool;
use crate::brains::Roster;
use crate::challenge::Challenge;
use crate::chance;
use crate::error::Result;
use crate::files::StagedFile;
use crate::hunt::Hunt;
use crate::presets::FRONTIER;
use crate::setup::Setup;
use crate::simon::Options;
use crate::watch::{Playback, Run};
use crate::window::base::actions::PlayerAction;
use crate::window::base::pace::PaceRequest;
use crate::window::base::screen::Screen;

pub enum Opening {
    /// The match goes to `record` when it ends, or is left.
    Match {
        setup: Box<Setup>,
        paused: bool,
        record: Option<StagedFile>,
    },
    Replay(Box<Playback>, ThreadPool),
    /// Their list, or one of them.
    Challenges(Option<Arc<Challenge>>),
    Hunt(String, Hunt),
    Simon(Options),
}

impl Opening {
    pub(in crate::window) fn insert_into(self, app: &mut App, roster: &Roster) -> Result<()> {
        let world = app.world_mut();
        let usual = |seed| Setup::of_preset(FRONTIER, seed, roster);
        // The usual match waits behind a side game.
        let (screen, setup, record) = match self {
            Self::Match { setup, paused, record } => {
                world.write_message_batch(paused.then_some(PaceRequest::Pause));
                (Screen::Live, *setup, record)
            }
            Self::Replay(playback, threads) => {
                let setup = Setup { threads, ..usual(playback.replay().seed) };
                world.insert_resource(WatchedReplay(*playback));
                (Screen::Replay, setup, None)
            }
            Self::Challenges(chosen) => {
                world.write_message_batch(chosen.map(PlayerAction::PlayChallenge));
                (Screen::Challenges, usual(chance::draw_seed()), None)
            }
            Self::Hunt(name, hunt) => {
                world.insert_resource(WatchedHunt::new(name, Arc::new(hunt)));
                (Screen::Hunt, usual(chance::draw_seed()), None)
            }
            Self::Simon(options) => {
                world.insert_resource(WatchedSimon::new(options, false)?);
                (Screen::Simon, usual(chance::draw_seed()), None)
            }
        };
        if screen != Screen::Replay {
            let mut run = Run::start(&setup, [])?;
            record.into_iter().for_each(|file| run.session_mut().record_to(file));
            world.insert_resource(LiveMatch::new(run, None));
        }
        world.insert_resource(NextMatch::new(setup.clone(), roster.clone()));
        world.insert_resource(LastSetup::new(setup, None));
        app.insert_state(screen);
        Ok(())
    }
}
