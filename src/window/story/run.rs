//! A match that is played and watched. It keeps what the player has changed, and so can be played again.

use std::collections::VecDeque;
use std::time::Duration;

use crate::basics::error::{Error, Result};
use crate::basics::format::clock;
use crate::battle::{Intervention, MatchResult};
use crate::brains::BrainSpec;
use crate::play::session::Session;
use crate::play::setup::Setup;
use crate::replay::Replay;
use crate::settings::Setting;
use crate::watch::figures::Curves;
use crate::watch::tracking::{Chronicle, Heatmaps, History, Playback, Recent, Traces};

/// Something that the player does to a match.
#[derive(Clone)]
pub enum Change {
    Intervention(Intervention),
    /// A colony keeps its brain, with other dials.
    Dials(usize, BrainSpec),
}

impl Change {
    pub fn is_of_queen(&self) -> bool {
        matches!(self, Self::Intervention(Intervention::Colony { .. }))
    }

    fn is_painting(&self) -> bool {
        matches!(self, Self::Intervention(Intervention::Paint { .. }))
    }
}

#[derive(Clone)]
pub struct TimedChange {
    /// The tick after which the change is made.
    pub tick: u32,
    pub change: Change,
}

pub struct Run {
    setup: Setup,
    session: Session,
    traces: Traces,
    chronicle: Chronicle,
    /// The changes so far.
    made: Vec<TimedChange>,
    /// The changes to come.
    planned: VecDeque<TimedChange>,
}

/// What is kept of a run.
#[derive(Clone)]
pub struct Summary {
    pub setup: Setup,
    /// The run's [`departures`](Run::departures).
    pub changes: Vec<String>,
    pub curves: Curves,
    pub result: MatchResult,
    pub is_over: bool,
}

impl Run {
    /// The `planned` changes are made when their ticks come.
    pub fn start(setup: &Setup, planned: impl IntoIterator<Item = TimedChange>) -> Result<Self> {
        let session = Session::start(setup, true)?;
        let mut run = Self {
            setup: setup.clone(),
            chronicle: Chronicle::new(session.game()),
            traces: Traces::new(session.game()),
            session,
            made: Vec::new(),
            planned: planned.into_iter().collect(),
        };
        run.make_due_changes();
        Ok(run)
    }

    /// Starts the match again, and plans the changes that `keeps` accepts, given their ticks. A replay can't serve
    /// for this, as it doesn't hold the ants' memories.
    pub fn again(&self, keeps: impl Fn(u32, &Change) -> bool) -> Result<Self> {
        self.check_repeatable()?;
        let kept = self.made.iter().filter(|made| keeps(made.tick, &made.change));
        Self::start(&self.setup, kept.cloned())
    }

    /// What has been played so far, on its way to `tick`.
    pub fn past(&self, tick: u32) -> Result<Playback> {
        let replay = Replay::from_bytes(self.session.replay()?)?;
        let recorded_ticks = self.session.recorded_ticks();
        Playback::of_past(replay, recorded_ticks, self.chronicle.clone(), self.setup.threads.clone(), tick)
    }

    pub fn check_repeatable(&self) -> Result<()> {
        if self.setup.has_program() {
            return Err(Error::bad_input(
                "The past can be changed only between built-in brains and sandboxed bots: a program can't be put back \
                 to what it knew then.",
            ));
        }
        Ok(())
    }

    /// The setup with which the match began.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The setup with the settings and dials that were in force after `tick`.
    pub fn setup_at(&self, tick: u32) -> Setup {
        let mut setup = self.setup.clone();
        for TimedChange { change, .. } in self.made.iter().take_while(|made| made.tick <= tick) {
            match change {
                Change::Dials(colony, spec) => setup.set_brain(*colony, spec.clone()),
                Change::Intervention(Intervention::Set { key, value }) => {
                    // This can't fail, as the match has accepted the same key and value.
                    let _ = Setting::named(key).and_then(|setting| setting.set(&mut setup.settings, *value));
                }
                Change::Intervention(Intervention::Paint { .. } | Intervention::Colony { .. }) => {}
            }
        }
        setup
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    /// This is for the session's warnings and its recording. A change must go through [`change`](Self::change).
    pub fn session_mut(&mut self) -> &mut Session {
        &mut self.session
    }

    pub fn history(&self) -> &History {
        &self.chronicle.history
    }

    pub fn heatmaps(&self) -> &Heatmaps {
        &self.traces.heatmaps
    }

    pub fn recent(&self) -> &Recent {
        &self.traces.recent
    }

    /// Plays a tick as [`Session::advance`] does, and says whether it did.
    pub fn advance(&mut self, patience: Duration) -> bool {
        let has_played = self.session.advance(patience);
        if has_played {
            let game = self.session.game();
            self.traces.record(game);
            self.chronicle.record(game, &self.traces, || self.session.bookmark());
            self.make_due_changes();
        }
        has_played
    }

    pub fn change(&mut self, change: Change) -> Result<()> {
        if self.session.game().is_over() {
            return Ok(());
        }
        match &change {
            Change::Intervention(intervention) => {
                self.session.intervene(intervention.clone())?;
                self.chronicle.history.record_settings(self.session.game());
            }
            Change::Dials(colony, spec) => {
                let before = self.setup_at(self.session.game().tick());
                self.session.turn_dials(*colony, spec);
                self.chronicle.history.record_dials(self.session.game(), *colony, before.brain(*colony), spec);
            }
        }
        self.made.push(TimedChange { tick: self.session.game().tick(), change });
        Ok(())
    }

    fn make_due_changes(&mut self) {
        let now = self.session.game().tick();
        while let Some(due) = self.planned.pop_front_if(|planned| planned.tick <= now) {
            // A planned change has been accepted before, so there is no error to tell of.
            let _ = self.change(due.change);
        }
    }

    /// The changes to the rules and the map, in the order in which they came.
    pub fn changes_in_words(&self) -> Vec<String> {
        let of_rules = self.history().rule_changes().iter();
        let mut changes = Vec::from_iter(of_rules.map(|change| (change.tick, change.to_string())));
        if let Some(first) = self.made.iter().find(|made| made.change.is_painting()) {
            changes.push((first.tick, "the map painted".to_owned()));
        }
        changes.sort_by_key(|&(tick, _)| tick);
        changes.into_iter().map(|(tick, words)| format!("{words} at {}", clock(tick))).collect()
    }

    /// All that sets this run apart from the same setup left alone.
    pub fn departures(&self) -> Vec<String> {
        let mut departures = self.changes_in_words();
        if self.made.iter().any(|made| made.change.is_of_queen()) {
            departures.push("you as queen".to_owned());
        }
        departures
    }

    pub fn summary(&self) -> Summary {
        let game = self.session.game();
        Summary {
            setup: self.setup.clone(),
            changes: self.departures(),
            curves: self.history().curves().clone(),
            result: game.result(),
            is_over: game.is_over(),
        }
    }
}
