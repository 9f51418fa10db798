//! A match that is played and watched. It keeps what the player has changed, and so can be played again.

use std::collections::VecDeque;
use std::time::Duration;

use super::figures::Curves;
use super::heatmaps::Heatmaps;
use super::history::History;
use super::moments::Moments;
use super::playback::Playback;
use super::recent::Recent;
use super::setting_changes::DRAG_TICKS;
use crate::basics::error::{Error, Result};
use crate::basics::format::clock;
use crate::basics::limits::MAX_COLONIES;
use crate::basics::palette::COLONY_NAMES;
use crate::battle::{Intervention, MatchResult};
use crate::brains::BrainSpec;
use crate::play::session::Session;
use crate::play::setup::Setup;
use crate::replay::Replay;
use crate::settings::Setting;

#[derive(Clone)]
pub enum Change {
    Intervention(Intervention),
    /// A colony's own brain, with other dials.
    Dials(usize, BrainSpec),
}

impl Change {
    pub fn is_of_queen(&self) -> bool {
        matches!(self, Self::Intervention(Intervention::Colony { .. }))
    }
}

pub struct Run {
    setup: Setup,
    session: Session,
    history: History,
    heatmaps: Heatmaps,
    recent: Recent,
    moments: Moments,
    /// Each after its tick.
    made: Vec<(u32, Change)>,
    planned: VecDeque<(u32, Change)>,
}

/// What is kept of a run.
#[derive(Clone)]
pub struct Summary {
    pub setup: Setup,
    /// As [`Run::departures`].
    pub changes: Vec<String>,
    pub curves: Curves,
    pub result: MatchResult,
    pub is_over: bool,
}

impl Run {
    /// `planned` are made when their ticks come.
    pub fn start(setup: &Setup, planned: impl IntoIterator<Item = (u32, Change)>) -> Result<Self> {
        let session = Session::start(setup, true)?;
        let game = session.game();
        let mut run = Self {
            setup: setup.clone(),
            history: History::new(game),
            heatmaps: Heatmaps::new(game),
            recent: Recent::new(game),
            session,
            moments: Moments::default(),
            made: Vec::new(),
            planned: planned.into_iter().collect(),
        };
        run.make_what_is_due();
        Ok(run)
    }

    /// From the start, with those of its changes that `keeps`, given their ticks. A replay won't do, as it holds no
    /// memories.
    pub fn again(&self, keeps: impl Fn(u32, &Change) -> bool) -> Result<Self> {
        self.check_repeatable()?;
        Self::start(&self.setup, self.made.iter().filter(|(tick, change)| keeps(*tick, change)).cloned())
    }

    /// What has been played so far, on its way to `tick`.
    pub fn past(&self, tick: u32) -> Result<Playback> {
        let replay = Replay::from_bytes(self.session.replay()?)?;
        let threads = self.setup.threads.clone();
        Playback::of_past(
            replay,
            self.session.recorded_ticks(),
            self.moments.clone(),
            self.history.clone(),
            threads,
            tick,
        )
    }

    pub fn check_repeatable(&self) -> Result<()> {
        if self.setup.has_program() {
            return Err(Error::bad_input(
                "The past can be changed only between built-in brains and sandboxed bots: a program can't be put back to what it knew then.",
            ));
        }
        Ok(())
    }

    /// As it began.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// With the settings and dials that were in force after `tick`.
    pub fn setup_at(&self, tick: u32) -> Setup {
        let mut setup = self.setup.clone();
        for (_, change) in self.made.iter().take_while(|(made_at, _)| *made_at <= tick) {
            match change {
                Change::Dials(colony, spec) => setup.set_brain(*colony, spec.clone()),
                Change::Intervention(Intervention::Set { key, value }) => {
                    // The match has accepted it.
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

    /// For its warnings and its recording. A change must go through [`change`](Self::change).
    pub fn session_mut(&mut self) -> &mut Session {
        &mut self.session
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn heatmaps(&self) -> &Heatmaps {
        &self.heatmaps
    }

    pub fn recent(&self) -> &Recent {
        &self.recent
    }

    /// As [`Session::advance`].
    pub fn advance(&mut self, patience: Duration) -> bool {
        let has_played = self.session.advance(patience);
        if has_played {
            let game = self.session.game();
            self.heatmaps.record(game);
            self.recent.record(game);
            self.history.record(game, &self.recent);
            if self.moments.is_due(game)
                && let Some(bookmark) = self.session.bookmark()
            {
                self.moments.keep(bookmark, &self.heatmaps, &self.recent);
            }
            self.make_what_is_due();
        }
        has_played
    }

    /// The changes of settings and dials, each with its tick. One drag of a slider is one change.
    pub fn changes_of_rules(&self) -> Vec<(u32, String)> {
        let mut all = Vec::from_iter(self.history.setting_changes().iter().map(|one| (one.tick, one.to_string())));
        // For each colony, the place in `all` and the last tick of its latest drag.
        let mut drags = [None; MAX_COLONIES];
        for (tick, change) in &self.made {
            let Change::Dials(colony, spec) = change else { continue };
            let place = match drags[*colony] {
                Some((place, last_tick)) if *tick < last_tick + DRAG_TICKS => place,
                _ => {
                    all.push((*tick, String::new()));
                    all.len() - 1
                }
            };
            all[place].1 = format!("{} became {spec}", COLONY_NAMES[*colony]);
            drags[*colony] = Some((place, *tick));
        }
        all
    }

    /// In the order in which they came.
    pub fn changes_in_words(&self) -> Vec<String> {
        let is_painting = |change: &Change| matches!(change, Change::Intervention(Intervention::Paint { .. }));
        let first_painting = self.made.iter().find(|(_, change)| is_painting(change));
        let mut all = self.changes_of_rules();
        all.extend(first_painting.map(|(tick, _)| (*tick, "the map painted".to_owned())));
        all.sort_by_key(|&(tick, _)| tick);
        all.into_iter().map(|(tick, words)| format!("{words} at {}", clock(tick))).collect()
    }

    /// All that sets it apart from the same set-up left alone.
    pub fn departures(&self) -> Vec<String> {
        let mut all = self.changes_in_words();
        if self.made.iter().any(|(_, change)| change.is_of_queen()) {
            all.push("you as queen".to_owned());
        }
        all
    }

    pub fn summary(&self) -> Summary {
        let (game, changes) = (self.session.game(), self.departures());
        let curves = self.history.curves().clone();
        Summary { setup: self.setup.clone(), changes, curves, result: game.result(), is_over: game.is_over() }
    }

    pub fn change(&mut self, change: Change) -> Result<()> {
        if self.session.game().is_over() {
            return Ok(());
        }
        match &change {
            Change::Intervention(intervention) => self.session.intervene(intervention.clone())?,
            Change::Dials(colony, spec) => self.session.turn_dials(*colony, spec),
        }
        self.history.record_settings(self.session.game());
        self.made.push((self.session.game().tick(), change));
        Ok(())
    }

    fn make_what_is_due(&mut self) {
        let now = self.session.game().tick();
        while let Some((_, change)) = self.planned.pop_front_if(|(tick, _)| *tick <= now) {
            // It was accepted when it was planned.
            let _ = self.change(change);
        }
    }
}
