//! The dials by which a player changes how a built-in brain behaves.

use crate::basics::error::{Error, Result};
use crate::basics::escape::quoted;

/// Those of all brains. Each reads only the ones that it lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dials {
    pub explore: u32,
    pub trust: u32,
    pub switch: u32,
    pub recall: u32,
    pub army: u32,
    pub duty: u32,
    pub wave: u32,
    pub alarm: u32,
    pub flags: u32,
    pub relays: u32,
    pub marks: u32,
    pub heal: u32,
}

impl Default for Dials {
    fn default() -> Self {
        Self::NONE
    }
}

impl Dials {
    pub const NONE: Self = Self {
        explore: 0,
        trust: 0,
        switch: 0,
        recall: 0,
        army: 0,
        duty: 0,
        wave: 0,
        alarm: 0,
        flags: 0,
        relays: 0,
        marks: 0,
        heal: 0,
    };
}

pub struct Dial {
    pub name: &'static str,
    pub label: &'static str,
    pub unit: &'static str,
    pub help: &'static str,
    /// With 1, it is a switch.
    pub max: u32,
    pub value: fn(&mut Dials) -> &mut u32,
}

impl Dial {
    pub fn read(&self, text: &str) -> Result<u32> {
        let Self { name, max, .. } = *self;
        text.trim().parse().ok().filter(|&value| value <= max).ok_or_else(|| {
            let text = quoted(text);
            Error::bad_input(format!("the dial `{name}` can't be {text}; it takes a whole number from 0 to {max}"))
        })
    }
}

macro_rules! dials {
    ($($constant:ident $name:literal $field:ident, $max:literal $unit:literal, $label:literal, $help:literal;)*) => {
        $(pub const $constant: Dial =
            Dial { name: $name, label: $label, unit: $unit, help: $help, max: $max, value: |dials| &mut dials.$field };)*
    };
}

dials! {
    EXPLORE "explore" explore, 100 "%", "Urge to explore",
        "How often an ant strikes out on its own. In harvester, warlord and warden it is a share of the ants that hatch from now on.";
    TRUST "trust" trust, 100 "%", "Trust in trails",
        "How often a worker steps onto a marked cell that leads away from home.";
    SWITCH "switch" switch, 100 "%", "Switch to points",
        "The share of the match after which the queen asks for points instead of food.";
    RECALL "recall" recall, 60 "s", "Call home",
        "How long before the end the queen calls everyone home; at most a quarter of the match.";

    ARMY "army" army, 100 "%", "Army",
        "The share of hatchings that are commanders, until workers are being killed.";
    ESCORTS "escorts" duty, 100 "%", "Escorts",
        "The share of newly hatched commanders that walk the workers' road. The rest answer the war flag.";
    WAVE "wave" wave, 200 "ants", "Wave",
        "How many commanders muster before they march.";
    LINKS "links" duty, 100 "%", "Links",
        "The share of newly hatched commanders that stand in a relay line. The rest answer the war flag.";
    ALARM "alarm" alarm, 100 "deaths", "Alarm",
        "The recent deaths in one place at which the queen raises the war flag.";
    FLAGS "flags" flags, 1 "", "Raises flags",
        "Whether the queen points at heaps and battles.";
    RELAYS "relays" relays, 1 "", "Heeds relays",
        "Whether ants heed calls that come through a commander, and commanders stand in chains.";
    MARKS "marks" marks, 1 "", "Uses pheromone",
        "Whether ants lay and follow pheromone.";
    HEAL "heal" heal, 1 "", "Heals",
        "Whether wounded ants go home to heal.";
}
