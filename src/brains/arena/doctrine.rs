//! What sets the three brains apart.

use super::forager::Forager;
use crate::battle::Rules;
use crate::brains::dials::{self, Dial, Dials};

/// What a commander does. It draws one when it hatches, and keeps it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Calling {
    /// Walks the workers' road, out and back.
    Escort,
    /// Marches with its wave to the war flag, or else hunts where rivals forage.
    Soldier,
    /// Keeps a post on the line to a flag.
    Link,
    /// Escorts the workers until the war flag calls it.
    Reserve,
    /// Looks for heaps, and keeps watch on them. Only where the queen learns of heaps from her commanders.
    Scout,
}

pub struct Doctrine {
    pub name: &'static str,
    pub blurb: &'static str,
    pub usual: Dials,
    pub dials: &'static [&'static Dial],
    /// The dial `duty` gives the share of the first, and the rest follow the second.
    pub callings: [Calling; 2],
    /// Where the queen relies on sightings, so many percent of the dial `explore` is the share of commanders that scout.
    pub scouting: u32,
    /// Scouts are commanders too, so there she hatches so many percent of the dial `army`.
    pub army_with_scouts: u32,
}

impl Doctrine {
    pub fn dials_for_queen(&self, dials: Dials, rules: &Rules) -> Dials {
        if !Forager::suits(rules) {
            return dials;
        }
        Dials { army: (dials.army * self.army_with_scouts / 100).min(100), ..dials }
    }
}

const SHARED: Dials = Dials { explore: 22, flags: 1, relays: 1, marks: 1, heal: 1, ..Dials::NONE };

pub const HARVESTER: Doctrine = Doctrine {
    name: "harvester",
    blurb: "The largest workforce, with escorts on its roads. It goes where the fighting is not.",
    usual: Dials { army: 14, duty: 75, alarm: 12, ..SHARED },
    dials: &[
        &dials::EXPLORE,
        &dials::ARMY,
        &dials::ESCORTS,
        &dials::FLAGS,
        &dials::RELAYS,
        &dials::MARKS,
        &dials::HEAL,
    ],
    callings: [Calling::Escort, Calling::Reserve],
    scouting: 150,
    army_with_scouts: 130,
};

pub const WARLORD: Doctrine = Doctrine {
    name: "warlord",
    blurb: "Musters commanders, and sends them in waves to take a heap or cut a road.",
    usual: Dials { army: 48, duty: 80, wave: 40, alarm: 10, ..SHARED },
    dials: &[&dials::EXPLORE, &dials::ARMY, &dials::WAVE, &dials::FLAGS, &dials::RELAYS, &dials::MARKS, &dials::HEAL],
    callings: [Calling::Soldier, Calling::Escort],
    scouting: 100,
    army_with_scouts: 113,
};

pub const WARDEN: Doctrine = Doctrine {
    name: "warden",
    blurb: "Lines its roads with relays, and answers every loss at once.",
    usual: Dials { army: 22, duty: 70, alarm: 6, ..SHARED },
    dials: &[
        &dials::EXPLORE,
        &dials::ARMY,
        &dials::LINKS,
        &dials::ALARM,
        &dials::FLAGS,
        &dials::RELAYS,
        &dials::MARKS,
        &dials::HEAL,
    ],
    callings: [Calling::Link, Calling::Reserve],
    scouting: 145,
    army_with_scouts: 115,
};
