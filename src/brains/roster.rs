//! The brains that can be asked for by name.

use std::sync::Arc;

use super::dials::Dials;
use super::skills::{Style, Styled};
use super::{classic, grower, marshal, raider, random};
use crate::battle::{Brain, BuiltIn, Controller};

#[derive(Clone)]
pub struct ListedBrain {
    pub name: String,
    pub blurb: &'static str,
    /// As they are unless turned; `None` for a brain that has none.
    pub dials: Option<Dials>,
    pub controller: Arc<dyn Fn(Dials) -> Arc<dyn Controller> + Send + Sync>,
}

#[derive(Clone)]
pub struct Roster {
    entries: Vec<ListedBrain>,
}

impl Default for Roster {
    fn default() -> Self {
        let mut roster = Self { entries: Vec::new() };
        roster.add_style::<grower::Grower>(
            "grower",
            "An economy: remembers its finds, and times the switch to points.",
            grower::DIALS,
        );
        roster.add_style::<raider::Raider>(
            "raider",
            "Hunts supply lines, and sends the whole colony on raids.",
            raider::DIALS,
        );
        roster.add_style::<marshal::Marshal>(
            "marshal",
            "Relay chains, couriers and guards; answers every death.",
            marshal::DIALS,
        );
        roster.add_style::<classic::Classic>("classic", "The plain rulebook.", classic::DIALS);
        roster.add("random", "Does anything allowed. A floor to compare with.", random::Random);
        roster
    }
}

impl Roster {
    /// Replaces any brain of the same name.
    pub fn add(&mut self, name: &str, blurb: &'static str, brain: impl Brain) {
        let controller = Arc::new(BuiltIn(brain));
        self.entries.retain(|entry| entry.name != name);
        self.entries.push(ListedBrain {
            name: name.to_owned(),
            blurb,
            dials: None,
            controller: Arc::new(move |_| controller.clone()),
        });
    }

    fn add_style<S: Style>(&mut self, name: &str, blurb: &'static str, dials: Dials) {
        let controller = Arc::new(|dials| Arc::new(BuiltIn(Styled::<S>::new(dials))) as _);
        self.entries.push(ListedBrain { name: name.to_owned(), blurb, dials: Some(dials), controller });
    }

    pub fn entries(&self) -> &[ListedBrain] {
        &self.entries
    }
}
