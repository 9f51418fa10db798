//! The match that is being played, its past while that is looked at, and other ways that it went.

use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::{Deref, Resource, info};

use super::background_run::BackgroundRun;
use super::rewind::Rewind;
use crate::basics::error::{Error, Result};
use crate::basics::format::clock;
use crate::battle::{Intervention, Match, QueenCommand};
use crate::challenge::{Best, Challenge, Tally};
use crate::platform::NamedFile;
use crate::settings::{Setting, Value};
use crate::watch::tracking::Playback;
use crate::window::base::notices::Notice;
use crate::window::story::{Change, Run};

/// How long a frame waits for bots before it is drawn without their tick.
pub(super) const BOT_PATIENCE: Duration = Duration::from_millis(25);

#[derive(Resource, Deref)]
pub struct LiveMatch {
    #[deref]
    pub(super) run: Run,
    pub(super) moment: Moment,
    pub(super) other_runs: OtherRuns,
    /// The file of `--record`, once it has been written.
    pub(super) recorded_to: Option<NamedFile>,
    pub challenge: Option<Arc<Challenge>>,
    /// What the challenge's measure has added up so far.
    tally: Tally,
}

/// Where in the match's time the player is.
#[derive(Default)]
pub(super) enum Moment {
    #[default]
    Present,
    /// The match waits while its recording is shown.
    Rewound(Rewind),
    /// The past stays on screen while the match is played again up to it.
    Branching(Rewind, Box<Branch>),
}

/// The same match again, on its way to the tick from which it will go differently.
pub(super) struct Branch {
    pub run: Run,
    pub tick: u32,
    /// What the player has changed at that tick.
    pub waiting: Vec<Change>,
}

/// The same match under other choices, which the end card compares with.
#[derive(Default)]
pub(super) struct OtherRuns {
    /// How it first went, once its past has been changed.
    pub first: Option<BackgroundRun>,
    /// How the brain plays the player's seat, once a player who is queen has come to the end.
    pub with_own_queen: Option<BackgroundRun>,
}

impl LiveMatch {
    pub fn new(run: Run, challenge: Option<Arc<Challenge>>) -> Self {
        info!(command = run.setup().command_line(), "started a match");
        Self {
            run,
            moment: Moment::Present,
            other_runs: OtherRuns::default(),
            recorded_to: None,
            challenge,
            tally: Tally::default(),
        }
    }

    /// The challenge that is on, and how the player stands in it at the moment on screen.
    pub fn challenge_with_result(&self) -> Option<(&Challenge, Best)> {
        let challenge = self.challenge.as_deref()?;
        Some((challenge, challenge.result(self.game(), &self.tally)))
    }

    /// The match as it is on screen.
    pub fn game(&self) -> &Match {
        match self.shown_past() {
            Some(past) => past.game(),
            None => self.session().game(),
        }
    }

    fn rewind(&self) -> Option<&Rewind> {
        match &self.moment {
            Moment::Present => None,
            Moment::Rewound(rewind) | Moment::Branching(rewind, _) => Some(rewind),
        }
    }

    /// The past, while the match is rewound or on its way there.
    pub fn playback(&self) -> Option<&Playback> {
        self.rewind().map(Rewind::playback)
    }

    /// The past, if that is what is on screen.
    pub fn shown_past(&self) -> Option<&Playback> {
        self.rewind()?.shown()
    }

    pub fn first_run(&self) -> Option<&BackgroundRun> {
        self.other_runs.first.as_ref()
    }

    pub fn with_own_queen(&self) -> Option<&BackgroundRun> {
        self.other_runs.with_own_queen.as_ref()
    }

    pub fn check_branching(&self) -> Result<()> {
        if self.challenge.is_some() {
            return Err(Error::bad_input("The past of a challenge can't be changed. Catch up, or try again."));
        }
        self.run.check_repeatable()
    }

    /// From 0 to 1, while the past is played again in order to change it.
    pub fn branch_progress(&self) -> Option<f32> {
        let Moment::Branching(_, branch) = &self.moment else { return None };
        Some(branch.run.session().game().tick() as f32 / branch.tick.max(1) as f32)
    }

    /// What the player has done that waits for bots, or for the past to be played again. The oldest comes first.
    fn waiting(&self) -> Vec<&Intervention> {
        let mut waiting = Vec::from_iter(self.session().held_back());
        if let Moment::Branching(_, branch) = &self.moment {
            for change in &branch.waiting {
                if let Change::Intervention(intervention) = change {
                    waiting.push(intervention);
                }
            }
        }
        waiting
    }

    /// The colony whose queen the player is, or is about to be.
    pub fn player_colony(&self) -> Option<usize> {
        let mut played = self.game().colonies().position(|colony| colony.player_queen.is_some());
        for intervention in self.waiting() {
            match *intervention {
                Intervention::Colony { colony, command: QueenCommand::TakeQueen } => played = Some(colony),
                Intervention::Colony { command: QueenCommand::ReturnQueen, .. } => played = None,
                _ => {}
            }
        }
        played
    }

    /// The colony whose queen the player is, while there is time left.
    pub fn reigning(&self) -> Option<usize> {
        if self.game().is_over() { None } else { self.player_colony() }
    }

    /// The setting's value at the moment on screen, or the one that it is about to have.
    pub fn setting(&self, setting: &Setting) -> Value {
        let mut latest = setting.get(self.game().settings());
        for intervention in self.waiting() {
            if let Intervention::Set { key, value } = intervention
                && key == setting.key
            {
                latest = *value;
            }
        }
        latest
    }

    /// Makes the change at the moment on screen. If that is past, the match goes on from there.
    pub(super) fn change(&mut self, change: Change) -> Result<()> {
        self.branch_off()?;
        match &mut self.moment {
            Moment::Branching(_, branch) => branch.waiting.push(change),
            Moment::Present | Moment::Rewound(_) => self.run.change(change)?,
        }
        Ok(())
    }

    /// If the match is rewound, begins to play it again up to that moment.
    pub(super) fn branch_off(&mut self) -> Result<()> {
        let Moment::Rewound(rewind) = &self.moment else { return Ok(()) };
        let tick = rewind.playback().position();
        self.check_branching()?;
        let run = self.run.again(|made_at, _| made_at <= tick)?;
        if let Moment::Rewound(rewind) = std::mem::take(&mut self.moment) {
            self.moment = Moment::Branching(rewind, Box::new(Branch { run, tick, waiting: Vec::new() }));
        }
        Ok(())
    }

    /// Writes the file of `--record`, if that is still to be done, and says what it holds.
    pub(super) fn save_recording(&mut self) -> Option<Notice> {
        let file = self.session().record_file()?;
        if let Err(error) = self.session().save_recording() {
            return Some(Notice::of_error(error));
        }
        let game = self.session().game();
        let part = if game.is_over() {
            "the match".to_owned()
        } else {
            format!("the first {} of the match", clock(game.tick()))
        };
        let notice = Notice::info(format!("Saved {part} as {file}"));
        self.recorded_to = Some(file);
        Some(notice)
    }

    /// Plays a tick, and says whether it did.
    pub(super) fn advance(&mut self) -> bool {
        match &mut self.moment {
            Moment::Present => {
                let has_played = self.run.advance(BOT_PATIENCE);
                if has_played && let Some(challenge) = &self.challenge {
                    self.tally.record(challenge.measure, self.run.session().game());
                }
                has_played
            }
            Moment::Rewound(rewind) if rewind.is_at_its_end() => {
                self.moment = Moment::Present;
                true
            }
            Moment::Rewound(rewind) => rewind.advance(),
            Moment::Branching(..) => false,
        }
    }
}
