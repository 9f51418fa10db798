//! A match that is played and watched. It keeps what the player has changed, and so can be played again.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use super::figures::Curves;
use super::heatmaps::Heatmaps;
use super::history::History;
use super::recent::Recent;
use crate::battle::{Intervention, MatchResult};
use crate::brains::BrainSpec;
use crate::error::{Error, Result};
use crate::format::clock;
use crate::palette::COLONY_NAMES;
use crate::session::Session;
use crate::setup::Setup;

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

    /// Whether it is a new mind about the same thing.
    fn replaces(&self, other: &Self) -> bool {
        use Intervention::Set;
        match (self, other) {
            (Self::Intervention(Set { key, .. }), Self::Intervention(Set { key: other, .. })) => key == other,
            (Self::Dials(colony, _), Self::Dials(other, _)) => colony == other,
            _ => self.is_of_queen() && other.is_of_queen(),
        }
    }
}

pub struct Run {
    setup: Setup,
    session: Session,
    history: History,
    heatmaps: Heatmaps,
    recent: Recent,
    /// Each after its tick.
    made: Vec<(u32, Change)>,
    planned: VecDeque<(u32, Change)>,
}

/// What is kept of a run.
#[derive(Clone)]
pub struct Summary {
    pub setup: Setup,
    /// As [`Run::changes_in_words`].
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
        let (history, heatmaps, recent) = (History::new(game), Heatmaps::new(game), Recent::new(game));
        let (setup, planned) = (setup.clone(), planned.into_iter().collect());
        let mut run = Self { setup, session, history, heatmaps, recent, made: Vec::new(), planned };
        run.make_what_is_due();
        Ok(run)
    }

    /// From the start, with those of its changes that `keeps`. A replay won't do, as it holds no memories.
    pub fn again(&self, keeps: impl Fn(&Change) -> bool) -> Result<Self> {
        self.check_repeatable()?;
        Self::start(&self.setup, self.made.iter().chain(&self.planned).filter(|(_, change)| keeps(change)).cloned())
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

    /// What was planned for the same setting, dials or queen is dropped.
    pub fn change(&mut self, change: Change) -> Result<()> {
        self.planned.retain(|(_, planned)| !change.replaces(planned));
        self.make(change)
    }

    pub fn would_drop_a_plan(&self, change: &Change) -> bool {
        self.planned.iter().any(|(_, planned)| change.replaces(planned))
    }

    /// As [`Session::advance`].
    pub fn advance(&mut self, patience: Duration) -> bool {
        let has_played = self.session.advance(patience);
        if has_played {
            let game = self.session.game();
            self.heatmaps.record(game);
            self.recent.record(game);
            self.history.record(game, &self.recent);
            self.make_what_is_due();
        }
        has_played
    }

    /// In the order in which they came.
    pub fn changes_in_words(&self) -> Vec<String> {
        let mut others = BTreeMap::new();
        for (tick, change) in &self.made {
            match change {
                Change::Dials(colony, spec) => {
                    others.insert(Some(*colony), (*tick, format!("{} became {spec}", COLONY_NAMES[*colony])));
                }
                Change::Intervention(Intervention::Paint { .. }) => {
                    others.entry(None).or_insert((*tick, "the map painted".to_owned()));
                }
                Change::Intervention(Intervention::Set { .. } | Intervention::Colony { .. }) => {}
            }
        }
        let settings = self.history.setting_changes().iter().map(|change| (change.tick, change.to_string()));
        let mut all = Vec::from_iter(settings.chain(others.into_values()));
        all.sort_by_key(|&(tick, _)| tick);
        all.into_iter().map(|(tick, words)| format!("{words} at {}", clock(tick))).collect()
    }

    pub fn summary(&self) -> Summary {
        let (game, mut changes) = (self.session.game(), self.changes_in_words());
        changes.extend(self.made.iter().any(|(_, change)| change.is_of_queen()).then(|| "you as queen".to_owned()));
        let curves = self.history.curves().clone();
        Summary { setup: self.setup.clone(), changes, curves, result: game.result(), is_over: game.is_over() }
    }

    fn make(&mut self, change: Change) -> Result<()> {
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
            let _ = self.make(change);
        }
    }
}
