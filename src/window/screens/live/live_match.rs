//! The match that is being played, its past while that is looked at, and other ways that it went.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::{Deref, Resource};

use super::rewind::Rewind;
use crate::battle::{Intervention, Match, QueenCommand};
use crate::challenge::Challenge;
use crate::error::{Error, Result};
use crate::format::clock;
use crate::settings::{Setting, Value};
use crate::watch::{BackgroundRun, Change, Playback, Run};
use crate::window::base::notices::Notice;

/// How long a frame waits for bots before it is drawn without their tick.
pub(super) const BOT_PATIENCE: Duration = Duration::from_millis(25);

#[derive(Resource, Deref)]
pub struct LiveMatch {
    #[deref]
    pub(super) run: Run,
    pub(super) rewind: Option<Rewind>,
    pub(super) branch: Option<Branch>,
    /// Once the past has been changed.
    pub(super) first_run: Option<BackgroundRun>,
    /// Once a player who is queen has come to the end: the same match, left to the brain.
    pub(super) with_own_queen: Option<BackgroundRun>,
    /// The file of `--record`, once it has been written.
    pub(super) recorded_to: Option<PathBuf>,
    pub challenge: Option<Arc<Challenge>>,
}

/// The same match again, on its way to the tick from which it will go differently.
pub(super) struct Branch {
    pub run: Run,
    pub tick: u32,
    pub waiting: Vec<Change>,
}

impl LiveMatch {
    pub(in crate::window::screens) fn new(run: Run, challenge: Option<Arc<Challenge>>) -> Self {
        Self { run, rewind: None, branch: None, first_run: None, with_own_queen: None, recorded_to: None, challenge }
    }

    /// What is on screen.
    pub fn game(&self) -> &Match {
        self.shown_past().map_or(self.session().game(), Playback::game)
    }

    /// While it is rewound, or on its way there.
    pub fn playback(&self) -> Option<&Playback> {
        self.rewind.as_ref().map(Rewind::playback)
    }

    /// The past, if that is what is on screen.
    pub fn shown_past(&self) -> Option<&Playback> {
        self.rewind.as_ref()?.shown()
    }

    pub fn first_run(&self) -> Option<&BackgroundRun> {
        self.first_run.as_ref()
    }

    pub fn with_own_queen(&self) -> Option<&BackgroundRun> {
        self.with_own_queen.as_ref()
    }

    pub fn check_branching(&self) -> Result<()> {
        match self.challenge {
            Some(_) => Err(Error::bad_input("The past of a challenge can't be changed. Catch up, or try again.")),
            None => self.run.check_repeatable(),
        }
    }

    /// From 0 to 1, while the past is played again in order to change it.
    pub fn branch_progress(&self) -> Option<f32> {
        self.branch.as_ref().map(|branch| branch.run.session().game().tick() as f32 / branch.tick.max(1) as f32)
    }

    /// What the player has done that waits for bots, or for the past to be played again.
    fn waiting(&self) -> impl Iterator<Item = &Intervention> {
        let changes = self.branch.iter().flat_map(|branch| &branch.waiting);
        let of_branch =
            changes.filter_map(|change| if let Change::Intervention(one) = change { Some(one) } else { None });
        self.session().held_back().iter().chain(of_branch)
    }

    /// The colony whose queen the player is, or is about to be.
    pub fn player_colony(&self) -> Option<usize> {
        let played = self.game().colonies().position(|colony| colony.player_queen.is_some());
        self.waiting().fold(played, |played, waiting| match *waiting {
            Intervention::Colony { colony, command: QueenCommand::TakeQueen } => Some(colony),
            Intervention::Colony { command: QueenCommand::ReturnQueen, .. } => None,
            _ => played,
        })
    }

    /// As it is at the moment on screen, or is about to be.
    pub fn setting(&self, setting: &Setting) -> Value {
        self.waiting().fold(setting.get(self.game().settings()), |value, waiting| match waiting {
            Intervention::Set { key, value } if key == setting.key => *value,
            _ => value,
        })
    }

    /// At the moment on screen. If that is past, the match goes on from there.
    pub(super) fn change(&mut self, change: Change) -> Result<()> {
        self.branch_off()?;
        match &mut self.branch {
            Some(branch) => branch.waiting.push(change),
            None => self.run.change(change)?,
        }
        Ok(())
    }

    pub(super) fn branch_off(&mut self) -> Result<()> {
        if let Some(tick) = self.playback().map(Playback::position).filter(|_| self.branch.is_none()) {
            self.check_branching()?;
            let run = self.run.again(|made_at, _| made_at <= tick)?;
            self.branch = Some(Branch { run, tick, waiting: Vec::new() });
        }
        Ok(())
    }

    /// Writes the file of `--record`, if that is still to be done, and says what it holds.
    pub(super) fn save_recording(&mut self) -> Option<Notice> {
        let path = self.session().record_path()?;
        if let Err(error) = self.session().save_recording() {
            return Some(Notice::warning(error.to_string()));
        }
        let game = self.session().game();
        let part = if game.is_over() {
            "the match".to_owned()
        } else {
            format!("the first {} of the match", clock(game.tick()))
        };
        let notice = Notice::info(format!("Saved {part} as {}", path.display()));
        self.recorded_to = Some(path);
        Some(notice)
    }

    /// Plays a tick, and says whether it did.
    pub(super) fn advance(&mut self) -> bool {
        if self.branch.is_some() {
            return false;
        }
        let has_caught_up = self.rewind.take_if(|rewind| rewind.is_at_its_end()).is_some();
        match &mut self.rewind {
            Some(rewind) => rewind.advance(),
            None => has_caught_up || self.run.advance(BOT_PATIENCE),
        }
    }
}
