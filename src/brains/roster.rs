//! The brains that can be asked for by name.

use std::sync::Arc;

use super::arena::{self, Arena, Doctrine};
use super::dials::{self, Dial, Dials};
use super::skills::{Style, Styled};
use super::{classic, grower, marshal, raider, random};
use crate::battle::{Brain, BuiltIn, Controller};

#[derive(Clone)]
pub struct ListedBrain {
    pub name: String,
    pub blurb: &'static str,
    pub dials: &'static [&'static Dial],
    /// As they are unless turned.
    pub usual: Dials,
    pub controller: Arc<dyn Fn(Dials) -> Arc<dyn Controller> + Send + Sync>,
}

#[derive(Clone)]
pub struct Roster {
    entries: Vec<ListedBrain>,
}

impl Default for Roster {
    fn default() -> Self {
        let mut roster = Self { entries: Vec::new() };
        [&arena::HARVESTER, &arena::WARLORD, &arena::WARDEN]
            .into_iter()
            .for_each(|doctrine| roster.add_arena(doctrine));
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
            dials: &[],
            usual: Dials::NONE,
            controller: Arc::new(move |_| controller.clone()),
        });
    }

    fn add_style<S: Style>(&mut self, name: &str, blurb: &'static str, usual: Dials) {
        let dials = &[&dials::EXPLORE, &dials::TRUST, &dials::SWITCH, &dials::RECALL];
        let controller = Arc::new(|dials| Arc::new(BuiltIn(Styled::<S>::new(dials))) as _);
        self.entries.push(ListedBrain { name: name.to_owned(), blurb, dials, usual, controller });
    }

    fn add_arena(&mut self, doctrine: &'static Doctrine) {
        let Doctrine { name, blurb, dials, usual, .. } = *doctrine;
        let controller = Arc::new(move |dials| Arc::new(BuiltIn(Arena { doctrine, dials })) as _);
        self.entries.push(ListedBrain { name: name.to_owned(), blurb, dials, usual, controller });
    }

    pub fn entries(&self) -> &[ListedBrain] {
        &self.entries
    }
}
