//! Which settings changed during a match, and when.

use std::fmt;

use crate::basics::limits::TICKS_PER_SECOND;
use crate::battle::Match;
use crate::settings::{CATALOG, Setting, Settings, Value};

/// Changes to one setting that follow each other this closely are one drag of its slider.
pub const DRAG_TICKS: u32 = 2 * TICKS_PER_SECOND;
/// Once the list is this long, a change is merged into the last one of its setting.
const MOST_CHANGES: usize = 200;

#[derive(Clone, Copy)]
pub struct SettingChange {
    pub tick: u32,
    last_tick: u32,
    setting: &'static Setting,
    from: Value,
    to: Value,
}

impl fmt::Display for SettingChange {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} {} to {}", self.setting.label, self.from.spoken(), self.to.spoken())
    }
}

#[derive(Clone)]
pub struct SettingChanges {
    last_seen: Settings,
    changes: Vec<SettingChange>,
}

impl SettingChanges {
    pub fn new(game: &Match) -> Self {
        Self { last_seen: game.settings().clone(), changes: Vec::new() }
    }

    pub fn all(&self) -> &[SettingChange] {
        &self.changes
    }

    /// Notes whatever differs from the last call as changed after `tick`.
    pub fn record(&mut self, game: &Match, tick: u32) {
        if self.last_seen == *game.settings() {
            return;
        }
        for setting in CATALOG.iter() {
            let from = setting.get(&self.last_seen);
            let to = setting.get(game.settings());
            if from != to {
                self.add(SettingChange { tick, last_tick: tick, setting, from, to });
            }
        }
        self.last_seen = game.settings().clone();
        // A slider that was dragged back to where it began has changed nothing.
        self.changes.retain(|change| change.from != change.to);
    }

    fn add(&mut self, change: SettingChange) {
        let is_full = self.changes.len() >= MOST_CHANGES;
        if let Some(last) = self.changes.iter_mut().rfind(|last| last.setting.key == change.setting.key)
            && (is_full || change.tick < last.last_tick + DRAG_TICKS)
        {
            last.to = change.to;
            last.last_tick = change.tick;
        } else {
            self.changes.push(change);
        }
    }
}
