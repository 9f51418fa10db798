//! The dials by which a player changes how a built-in brain behaves.
//!
//! A new dial takes an entry in `dials!` below, its usual value and its listing where a brain is defined, and the
//! code that reads it.

use crate::basics::error::{Error, Result};
use crate::basics::escape::quoted;
use crate::settings::Value;

/// Describes one field of [`Dials`], for `--brain` and for the window's panel.
pub struct Dial {
    pub name: &'static str,
    pub label: &'static str,
    #[cfg_attr(not(feature = "window"), allow(dead_code, reason = "only the window shows it"))]
    pub unit: &'static str,
    #[cfg_attr(not(feature = "window"), allow(dead_code, reason = "only the window shows it"))]
    pub help: &'static str,
    /// A dial whose `max` is 1 is a switch.
    pub max: u32,
    pub value: fn(&mut Dials) -> &mut u32,
}

impl Dial {
    pub fn read(&self, text: &str) -> Result<u32> {
        let Self { name, max, .. } = *self;
        match text.trim().parse() {
            Ok(value) if value <= max => Ok(value),
            _ => Err(Error::bad_input(format!(
                "the dial `{name}` can't be {}; it takes a whole number from 0 to {max}",
                quoted(text)
            ))),
        }
    }

    pub fn value_in(&self, mut dials: Dials) -> u32 {
        *(self.value)(&mut dials)
    }

    /// One of the dial's values in the form of a setting's, so that a switch is said to be on or off.
    pub fn as_value(&self, number: u32) -> Value {
        if self.max == 1 { Value::Switch(number == 1) } else { Value::Whole(number) }
    }
}

/// Puts a brain's label in words: `warlord:army=80` becomes "warlord with Army 80". Any other label stays as it is.
#[cfg(feature = "window")]
pub fn label_in_words(label: &str) -> String {
    let Some((name, assignments)) = label.split_once(':') else { return label.to_owned() };
    let in_words = |assignment: &str| {
        let (dial_name, number) = assignment.split_once('=')?;
        let dial = ALL.iter().find(|dial| dial.name == dial_name)?;
        Some(format!("{} {}", dial.label, dial.as_value(number.parse().ok()?).spoken()))
    };
    match assignments.split(',').map(in_words).collect::<Option<Vec<String>>>() {
        Some(turned) => format!("{name} with {}", turned.join(", ")),
        None => label.to_owned(),
    }
}

/// Makes a field of [`Dials`] and a [`Dial`] constant from each entry.
macro_rules! dials {
    ($($constant:ident = $field:ident {
        label: $label:literal, max: $max:literal, unit: $unit:literal,
        help: $help:literal
    })*) => {
        /// The values of all brains' dials. A player can turn only those that a brain lists.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub struct Dials {
            $(pub $field: u32,)*
        }

        impl Dials {
            pub const NONE: Self = Self { $($field: 0,)* };
        }

        #[cfg(feature = "window")]
        const ALL: &[&Dial] = &[$(&$constant,)*];

        $(pub const $constant: Dial = Dial {
            name: stringify!($field),
            label: $label,
            unit: $unit,
            help: $help,
            max: $max,
            value: |dials| &mut dials.$field,
        };)*
    };
}

dials! {
    EXPLORE = explore {
        label: "Urge to explore", max: 100, unit: "%",
        help: "How often an ant strikes out on its own. In harvester, warlord and warden it is a share of the ants that hatch from now on."
    }
    TRUST = trust {
        label: "Trust in trails", max: 100, unit: "%",
        help: "How often a worker steps onto a marked cell that leads away from home."
    }
    SWITCH = switch {
        label: "Switch to points", max: 100, unit: "%",
        help: "The share of the match after which the queen asks for points instead of food."
    }
    RECALL = recall {
        label: "Call home", max: 60, unit: "s",
        help: "How long before the end the queen calls everyone home; at most a quarter of the match."
    }
    ARMY = army {
        label: "Army", max: 100, unit: "%",
        help: "The share of hatchings that are commanders, until workers are being killed."
    }
    ESCORTS = escorts {
        label: "Escorts", max: 100, unit: "%",
        help: "The share of newly hatched commanders that walk the workers' road. The rest answer the war flag."
    }
    WAVE = wave {
        label: "Wave", max: 200, unit: "ants",
        help: "How many commanders muster before they march."
    }
    LINKS = links {
        label: "Links", max: 100, unit: "%",
        help: "The share of newly hatched commanders that stand in a relay line. The rest answer the war flag."
    }
    ALARM = alarm {
        label: "Alarm", max: 100, unit: "deaths",
        help: "The recent deaths in one place at which the queen raises the war flag."
    }
    FLAGS = flags {
        label: "Raises flags", max: 1, unit: "",
        help: "Whether the queen points at heaps and battles."
    }
    RELAYS = relays {
        label: "Heeds relays", max: 1, unit: "",
        help: "Whether ants heed calls that come through a commander, and commanders stand in chains."
    }
    MARKS = marks {
        label: "Uses pheromone", max: 1, unit: "",
        help: "Whether ants lay and follow pheromone."
    }
    HEAL = heal {
        label: "Heals", max: 1, unit: "",
        help: "Whether wounded ants go home to heal."
    }
}
