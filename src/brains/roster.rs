//! The brains that can be asked for by name.

use std::sync::Arc;

use super::arena::{self, Arena, Doctrine};
use super::dials::{Dial, Dials};
use super::random::Random;
use super::rivals::{self, Style, Styled};
use crate::battle::{Brain, BuiltIn, Controller};

#[derive(Clone)]
pub struct ListedBrain {
    pub name: String,
    #[cfg_attr(not(feature = "window"), allow(dead_code, reason = "only the window shows it"))]
    pub blurb: &'static str,
    pub dials: &'static [&'static Dial],
    /// The values that the dials have unless a player turns them.
    pub usual: Dials,
    /// Makes the brain, with its dials at the given values.
    pub controller: Arc<dyn Fn(Dials) -> Arc<dyn Controller> + Send + Sync>,
}

/// The one list of brains, from which the command line and the window take their names.
#[derive(Clone)]
pub struct Roster {
    entries: Vec<ListedBrain>,
}

impl Default for Roster {
    fn default() -> Self {
        let mut roster = Self { entries: Vec::new() };
        roster.add_doctrine(&arena::HARVESTER);
        roster.add_doctrine(&arena::WARLORD);
        roster.add_doctrine(&arena::WARDEN);
        roster.add_style::<rivals::grower::Grower>();
        roster.add_style::<rivals::raider::Raider>();
        roster.add_style::<rivals::marshal::Marshal>();
        roster.add_style::<rivals::classic::Classic>();
        roster.add("random", "Does anything allowed. A floor to compare with.", Random);
        roster
    }
}

impl Roster {
    /// Every brain, in the order in which it is offered.
    pub fn entries(&self) -> &[ListedBrain] {
        &self.entries
    }

    /// Adds a brain that has no dials. It replaces any brain of the same name.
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

    fn add_style<S: Style>(&mut self) {
        self.entries.push(ListedBrain {
            name: S::NAME.to_owned(),
            blurb: S::BLURB,
            dials: S::DIALS,
            usual: S::USUAL,
            controller: Arc::new(|dials| Arc::new(BuiltIn(Styled::<S>::new(dials)))),
        });
    }

    fn add_doctrine(&mut self, doctrine: &'static Doctrine) {
        self.entries.push(ListedBrain {
            name: doctrine.name.to_owned(),
            blurb: doctrine.blurb,
            dials: doctrine.dials,
            usual: doctrine.usual,
            controller: Arc::new(move |dials| Arc::new(BuiltIn(Arena { doctrine, dials }))),
        });
    }
}
