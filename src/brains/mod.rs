//! The built-in brains, and the roster from which `--brain` picks.

mod classic;
mod grower;
mod marshal;
mod raider;
mod random;
mod skills;
mod spec;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use spec::BrainSpec;

use crate::battle::{AnyBrain, Brain, Temper};

#[derive(Clone)]
pub struct Entry {
    pub name: String,
    pub blurb: &'static str,
    pub brain: Arc<dyn AnyBrain>,
    /// `None` for a brain that has no dials.
    pub temper: Option<Temper>,
}

/// The brains that can be asked for by name.
#[derive(Clone)]
pub struct Roster {
    entries: Vec<Entry>,
}

impl Default for Roster {
    fn default() -> Self {
        let mut roster = Self { entries: Vec::new() };
        let blurb = "An economy: remembers its finds, and times the switch to points.";
        roster.add("grower", blurb, skills::Styled(grower::Grower), Some(grower::TEMPER));
        let blurb = "Hunts supply lines, and sends the whole colony on raids.";
        roster.add("raider", blurb, skills::Styled(raider::Raider), Some(raider::TEMPER));
        let blurb = "Relay chains, couriers and guards; answers every death.";
        roster.add("marshal", blurb, skills::Styled(marshal::Marshal), Some(marshal::TEMPER));
        roster.add("classic", "The plain rulebook.", skills::Styled(classic::Classic), Some(classic::TEMPER));
        roster.add("random", "Does anything allowed. A floor to compare with.", random::Random, None);
        roster
    }
}

impl Roster {
    /// Replaces any brain of the same name.
    pub fn add(&mut self, name: &str, blurb: &'static str, brain: impl Brain, temper: Option<Temper>) {
        self.entries.retain(|entry| entry.name != name);
        self.entries.push(Entry { name: name.to_owned(), blurb, brain: Arc::new(brain), temper });
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Who plays when no brain is asked for.
    pub fn line_up(&self) -> Vec<BrainSpec> {
        let named = |name| self.entries.iter().find(|entry| entry.name == name);
        ["grower", "raider", "marshal"].into_iter().filter_map(named).map(BrainSpec::of).collect()
    }
}
