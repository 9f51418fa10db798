//! Which settings and dials changed during a match, and when.

use std::fmt;

use crate::basics::limits::TICKS_PER_SECOND;
use crate::basics::palette::COLONY_NAMES;
use crate::battle::Match;
use crate::brains::BrainSpec;
use crate::settings::{CATALOG, Settings, Value};

/// Changes to one knob that follow each other this closely are one drag of its slider.
const DRAG_TICKS: u32 = 2 * TICKS_PER_SECOND;
/// Once the list is this long, a change is merged into the last one of its knob.
const MOST_CHANGES: usize = 200;

/// A setting, or one colony's dial.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Knob {
    /// A setting's key, or a dial's name.
    pub key: &'static str,
    label: &'static str,
    /// The colony whose dial it is.
    pub colony: Option<usize>,
}

#[derive(Clone, Copy)]
pub struct RuleChange {
    pub tick: u32,
    last_tick: u32,
    pub knob: Knob,
    from: Value,
    to: Value,
}

impl fmt::Display for RuleChange {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Some(colony) = self.knob.colony {
            write!(out, "{}'s ", COLONY_NAMES[colony])?;
        }
        match self.to {
            Value::Switch(_) => write!(out, "{} turned {}", self.knob.label, self.to.spoken()),
            _ => write!(out, "{} from {} to {}", self.knob.label, self.from.spoken(), self.to.spoken()),
        }
    }
}

#[derive(Clone)]
pub struct RuleChanges {
    last_seen: Settings,
    changes: Vec<RuleChange>,
}

impl RuleChanges {
    pub fn new(game: &Match) -> Self {
        Self { last_seen: game.settings().clone(), changes: Vec::new() }
    }

    /// The changes, the oldest first.
    pub fn all(&self) -> &[RuleChange] {
        &self.changes
    }

    /// Notes whatever differs from the last call as changed after `tick`, and says whether anything did.
    pub fn record_settings(&mut self, game: &Match, tick: u32) -> bool {
        if self.last_seen == *game.settings() {
            return false;
        }
        for setting in CATALOG.iter() {
            let knob = Knob { key: setting.key, label: setting.label, colony: None };
            self.add(knob, setting.get(&self.last_seen), setting.get(game.settings()), tick);
        }
        self.last_seen = game.settings().clone();
        true
    }

    pub fn record_dials(&mut self, colony: usize, before: &BrainSpec, after: &BrainSpec, tick: u32) {
        let Some(entry) = after.entry() else { return };
        for dial in entry.dials {
            let knob = Knob { key: dial.name, label: dial.label, colony: Some(colony) };
            let [from, to] = [before, after].map(|spec| dial.as_value(dial.value_in(spec.dials)));
            self.add(knob, from, to, tick);
        }
    }

    fn add(&mut self, knob: Knob, from: Value, to: Value, tick: u32) {
        if from == to {
            return;
        }
        let is_full = self.changes.len() >= MOST_CHANGES;
        if let Some(last) = self.changes.iter_mut().rfind(|last| last.knob == knob)
            && (is_full || tick < last.last_tick + DRAG_TICKS)
        {
            last.to = to;
            last.last_tick = tick;
        } else {
            self.changes.push(RuleChange { tick, last_tick: tick, knob, from, to });
        }
        // A slider that was dragged back to where it began has changed nothing.
        self.changes.retain(|change| change.from != change.to);
    }
}
