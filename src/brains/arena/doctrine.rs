//! What sets `harvester`, `warlord` and `warden` apart.

use crate::battle::Rules;
use crate::brains::dials::{self, Dial, Dials};
use crate::settings::Reports;

/// Whether the rules keep from most workers, or from the queen, where the loads come from. A colony then needs trails.
pub fn is_news_scarce(rules: &Rules) -> bool {
    rules.flags && (rules.reports == Reports::Sightings || rules.flag_readers < 100)
}

/// What a commander does. It draws one when it hatches, and keeps it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Calling {
    /// It walks the workers' road, out and back.
    Escort,
    /// It marches with its wave to the war flag, or else hunts where rivals forage.
    Soldier,
    /// It keeps a post on the line to a flag.
    Link,
    /// It escorts the workers until the war flag calls it.
    Reserve,
    /// It looks for heaps, and keeps watch on them. There are scouts only where the queen learns of heaps from
    /// her commanders.
    Scout,
}

pub struct Doctrine {
    pub name: &'static str,
    pub blurb: &'static str,
    pub usual: Dials,
    pub dials: &'static [&'static Dial],
    /// The share of commanders, in percent, that follow the main calling. The rest follow the other.
    pub main_share: fn(&Dials) -> u32,
    pub main_calling: Calling,
    pub other_calling: Calling,
    /// Where the queen relies on sightings, so many percent of the dial `explore` is the share of commanders
    /// that scout.
    pub scouting: u32,
    /// Scouts are commanders too, so where news is scarce the queen hatches so many percent of the dial `army`.
    pub army_with_scouts: u32,
}

impl Doctrine {
    pub fn dials_for_queen(&self, dials: Dials, rules: &Rules) -> Dials {
        if !is_news_scarce(rules) {
            return dials;
        }
        Dials { army: (dials.army * self.army_with_scouts / 100).min(100), ..dials }
    }
}

const SHARED: Dials = Dials { explore: 22, flags: 1, relays: 1, marks: 1, heal: 1, ..Dials::NONE };

pub const HARVESTER: Doctrine = Doctrine {
    name: "harvester",
    blurb: "The largest workforce, with escorts on its roads. It goes where the fighting is not.",
    usual: Dials { army: 14, escorts: 75, alarm: 12, ..SHARED },
    dials: &[
        &dials::EXPLORE,
        &dials::ARMY,
        &dials::ESCORTS,
        &dials::FLAGS,
        &dials::RELAYS,
        &dials::MARKS,
        &dials::HEAL,
    ],
    main_share: |dials| dials.escorts,
    main_calling: Calling::Escort,
    other_calling: Calling::Reserve,
    scouting: 150,
    army_with_scouts: 130,
};

pub const WARLORD: Doctrine = Doctrine {
    name: "warlord",
    blurb: "Musters commanders, and sends them in waves to take a heap or cut a road.",
    usual: Dials { army: 48, wave: 40, alarm: 10, ..SHARED },
    dials: &[&dials::EXPLORE, &dials::ARMY, &dials::WAVE, &dials::FLAGS, &dials::RELAYS, &dials::MARKS, &dials::HEAL],
    main_share: |_| 80,
    main_calling: Calling::Soldier,
    other_calling: Calling::Escort,
    scouting: 100,
    army_with_scouts: 113,
};

pub const WARDEN: Doctrine = Doctrine {
    name: "warden",
    blurb: "Lines its roads with relays, and answers every loss at once.",
    usual: Dials { army: 22, links: 70, alarm: 6, ..SHARED },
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
    main_share: |dials| dials.links,
    main_calling: Calling::Link,
    other_calling: Calling::Reserve,
    scouting: 145,
    army_with_scouts: 115,
};
