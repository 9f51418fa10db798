//! Which settings changed during a match, and when.

use std::fmt;

use crate::basics::limits::TICKS_PER_SECOND;
use crate::battle::Match;
use crate::settings::{CATALOG, Setting, Settings, Value};

/// Changes to one setting that follow each other this closely are one drag of its slider.
pub(super) const DRAG_TICKS: u32 = 2 * TICKS_PER_SECOND;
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
    settings: Settings,
    pub list: Vec<SettingChange>,
}

impl SettingChanges {
    pub fn new(game: &Match) -> Self {
        Self { settings: game.settings().clone(), list: Vec::new() }
    }

    /// Whatever differs from the last call was changed after `tick`.
    pub fn record(&mut self, game: &Match, tick: u32) {
        if self.settings == *game.settings() {
            return;
        }
        let before = std::mem::replace(&mut self.settings, game.settings().clone());
        for setting in CATALOG.iter().filter(|setting| setting.get(&before) != setting.get(game.settings())) {
            let (from, to, is_full) =
                (setting.get(&before), setting.get(game.settings()), self.list.len() >= MOST_CHANGES);
            match self.list.iter_mut().rfind(|change| change.setting.key == setting.key) {
                Some(last) if is_full || last.last_tick + DRAG_TICKS > tick => (last.to, last.last_tick) = (to, tick),
                _ => self.list.push(SettingChange { tick, last_tick: tick, setting, from, to }),
            }
        }
        self.list.retain(|change| change.from != change.to);
    }
}
