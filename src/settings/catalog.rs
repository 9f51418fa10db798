//! Every setting, declared once for the rules, the command line, the panel and the docs.

use super::value::{Kind, Layout, Plan, Reports, Starts, Value};
use crate::basics::error::{Error, Result};
use crate::basics::escape::{nearest, quoted};
use crate::basics::format::grouped;
use crate::basics::grid::Size;
use crate::basics::limits::{MAX_ANTS, MAX_COLONIES, TICKS_PER_SECOND};

const MOST_CELLS_IN_A_BROWSER: u64 = 2000 * 2000;
const MOST_ANTS_IN_A_BROWSER: u64 = 300_000;

const LIVE: bool = true;
const FIXED: bool = false;

/// Makes the [`Settings`] struct, its defaults and the [`CATALOG`] out of one list. Each entry reads:
///
/// ```text
/// "section.name" field: Type = default, Kind(least, greatest), LIVE or FIXED, "Label", "unit", "Help.";
/// ```
macro_rules! settings {
    ($($key:literal $field:ident: $type:ty = $default:expr, $kind:ident $(($min:expr, $max:expr))?,
       $live:ident, $label:literal, $unit:literal, $help:literal;)*) => {
        #[derive(Clone, Debug, PartialEq)]
        pub struct Settings {
            $(#[doc = $help] pub $field: $type,)*
        }

        impl Default for Settings {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        pub const CATALOG: &[Setting] = &[$(Setting {
            key: $key,
            label: $label,
            unit: $unit,
            help: $help,
            kind: Kind::$kind $(($min, $max))?,
            live: $live,
            read: |settings| Value::$kind(settings.$field),
            write: |settings, value| {
                if let Value::$kind(value) = value {
                    settings.$field = value;
                }
            },
        },)*];
    };
}

settings! {
    "match.seconds" seconds: u32 = 120, Whole(1, 3600), LIVE, "Length", "s",
        "How long a match lasts, in game time.";
    "match.colonies" colonies: u32 = 3, Whole(1, MAX_COLONIES as u32), FIXED, "Colonies", "",
        "How many colonies play. A map file's anthills overrule it.";

    "map.width" width: u32 = 500, Whole(16, Size::MAX_SIDE), FIXED, "Width", "cells",
        "The map's size from west to east.";
    "map.height" height: u32 = 500, Whole(16, Size::MAX_SIDE), FIXED, "Height", "cells",
        "The map's size from north to south.";
    "map.layout" layout: Layout = Layout::Zones, Layout, FIXED, "Layout", "",
        "Whether resources lie in zones or are spread evenly.";
    "map.starts" starts: Starts = Starts::Random, Starts, FIXED, "Starts", "",
        "Whether anthills lie where chance puts them, or each in an equally good place.";
    "map.plan" plan: Plan = Plan::Wheel, Plan, FIXED, "Plan", "",
        "With even starts, whether heaps and rock follow the one plan of a wheel, or a plan that the seed draws.";
    "map.rock_share" rock_share: f64 = 0.1, Decimal(0.0, 0.4), FIXED, "Rock", "of map",
        "The share of cells that are rock.";
    "map.resource_share" resource_share: f64 = 0.08, Decimal(0.0, 1.0), FIXED, "Resources", "of map",
        "The share of cells that are given food or points.";
    "map.cell_min" cell_min: u32 = 0, Whole(0, 1000), FIXED, "Poorest cell", "units",
        "The least that a cell with resources is given, both kinds together.";
    "map.cell_max" cell_max: u32 = 50, Whole(0, 1000), FIXED, "Richest cell", "units",
        "The most that a cell with resources is given, both kinds together.";
    "map.points_per_food" points_per_food: f64 = 3.0, Decimal(0.1, 100.0), FIXED, "Points per food", "to 1",
        "How many points the map holds for each unit of food.";
    "map.spacing_min" spacing_min: f64 = 0.24, Decimal(0.0, 1.5), FIXED, "Least spacing", "of side",
        "The least distance to the nearest rival anthill, as a share of the map's shorter side.";
    "map.spacing_max" spacing_max: f64 = 0.4, Decimal(0.0, 1.5), FIXED, "Most spacing", "of side",
        "The greatest distance to the nearest rival anthill, as a share of the map's shorter side.";
    "map.mound_radius" mound_radius: u32 = 3, Whole(0, 16), FIXED, "Mound radius", "cells",
        "The ground around an anthill that rivals can't enter.";

    "colony.workers" workers: u32 = 50, Whole(0, MAX_ANTS as u32), FIXED, "Workers", "ants",
        "Workers in each colony at the start. A match starts with at most 2000000 ants in all.";
    "colony.commanders" commanders: u32 = 5, Whole(0, 10_000), FIXED, "Commanders", "ants",
        "Commanders in each colony at the start.";
    "colony.capacity" capacity: u32 = 5, Whole(1, 100), LIVE, "Capacity", "units",
        "How much a worker can carry, both kinds together.";
    "colony.worker_cost" worker_cost: u32 = 5, Whole(1, 1_000_000), LIVE, "Worker cost", "food",
        "What the queen spends to hatch a worker.";
    "colony.commander_cost" commander_cost: u32 = 8, Whole(1, 1_000_000), LIVE, "Commander cost", "food",
        "What the queen spends to hatch a commander.";
    "colony.sight" sight: u32 = 8, Whole(1, 32), LIVE, "Sight", "cells",
        "How far a commander sees enemies.";

    "orders.queen_radius" queen_radius: u32 = 100, Whole(0, 8192), LIVE, "Queen's call", "cells",
        "How far commanders hear the queen.";
    "orders.commander_radius" commander_radius: u32 = 50, Whole(0, 8192), LIVE, "Commander's call", "cells",
        "How far workers and other commanders hear a commander.";
    "orders.workers_hear_queen" workers_hear_queen: bool = false, Switch, LIVE, "Workers hear queen", "",
        "Whether workers hear the queen anywhere in her radius, not only in the anthill.";
    "orders.flags" flags: bool = false, Switch, FIXED, "Flags", "",
        "Whether a queen can point at places, and learns where her ants die and where heaps lie.";
    "orders.reports" reports: Reports = Reports::Loads, Reports, FIXED, "Reports", "",
        "With flags on, what a queen learns of heaps: where each load came from, or what her commanders in earshot see.";
    "orders.flag_readers" flag_readers: u32 = 100, Whole(0, 100), FIXED, "Flag readers", "%",
        "The share of workers that sense flags. Commanders always do.";

    "pheromone.enabled" pheromone_enabled: bool = true, Switch, LIVE, "Pheromone", "",
        "Whether loaded workers can lay the scented trails that lead their sisters to a heap.";
    "pheromone.decay_seconds" decay_seconds: f64 = 2.0, Decimal(0.05, 600.0), LIVE, "Decay time", "s",
        "How fast a trail fades: the time that each mark on a cell lasts, rounded to whole ticks.";

    "combat.enabled" combat_enabled: bool = true, Switch, LIVE, "Combat", "",
        "Whether enemies fight. With it off they ignore each other.";
}

/// All that is known about one setting.
pub struct Setting {
    pub key: &'static str,
    pub label: &'static str,
    pub unit: &'static str,
    pub help: &'static str,
    pub kind: Kind,
    /// Whether the setting can change during a match.
    pub live: bool,
    read: fn(&Settings) -> Value,
    write: fn(&mut Settings, Value),
}

impl Setting {
    pub fn named(key: &str) -> Result<&'static Self> {
        let key = key.trim().to_lowercase();
        CATALOG.iter().find(|setting| setting.key == key).ok_or_else(|| {
            let guess = nearest(&key, CATALOG.iter().map(|setting| setting.key)).unwrap_or_default();
            Error::bad_input(format!(
                "unknown setting {}; did you mean `{guess}`? `myrmex settings` lists them all",
                quoted(&key)
            ))
        })
    }

    pub fn section(&self) -> &'static str {
        self.key.split_once('.').map_or("", |(section, _)| section)
    }

    pub(super) fn name_in_section(&self) -> &'static str {
        self.key.split_once('.').map_or(self.key, |(_, name)| name)
    }

    pub fn get(&self, settings: &Settings) -> Value {
        (self.read)(settings)
    }

    pub fn set(&self, settings: &mut Settings, value: Value) -> Result<()> {
        if !self.kind.admits(value) {
            return Err(self.refusal(&value.to_string()));
        }
        (self.write)(settings, value);
        Ok(())
    }

    pub fn set_from_text(&self, settings: &mut Settings, text: &str) -> Result<()> {
        match self.kind.parse(text) {
            Some(value) if self.kind.admits(value) => self.set(settings, value),
            // The refusal quotes the text as it was typed, and not the value that was made of it.
            _ => Err(self.refusal(text)),
        }
    }

    fn refusal(&self, text: &str) -> Error {
        Error::bad_input(format!("`{}` can't be {}; it takes {}", self.key, quoted(text.trim()), self.kind))
    }
}

impl Settings {
    /// Applies one `KEY=VALUE`.
    pub fn assign(&mut self, assignment: &str) -> Result<()> {
        let (key, text) = assignment.split_once('=').ok_or_else(|| {
            Error::bad_input(format!("{} is not KEY=VALUE, such as colony.workers=200", quoted(assignment)))
        })?;
        Setting::named(key)?.set_from_text(self, text)
    }

    /// Checks the limits that involve more than one setting.
    pub fn check(&self) -> Result<()> {
        check_order("cell", self.cell_min.into(), self.cell_max.into())?;
        check_order("spacing", self.spacing_min, self.spacing_max)?;
        let queens = 1;
        let ants_per_colony = u64::from(self.workers) + u64::from(self.commanders) + queens;
        let ants = u64::from(self.colonies) * ants_per_colony;
        if ants > MAX_ANTS {
            return Err(Error::bad_input(format!(
                "`colony.workers` ({}), `colony.commanders` ({}) and a queen in each of {} colonies make \
                 {ants} ants; a match takes at most {MAX_ANTS}",
                self.workers, self.commanders, self.colonies
            )));
        }
        Ok(())
    }

    /// A page has at most 4 GiB of memory, in which it also keeps the match's past.
    pub fn check_fits_a_browser(&self) -> Result<()> {
        let cells = self.size().area() as u64;
        let ants = u64::from(self.colonies) * (u64::from(self.workers) + u64::from(self.commanders));
        if cells <= MOST_CELLS_IN_A_BROWSER && ants <= MOST_ANTS_IN_A_BROWSER {
            return Ok(());
        }
        Err(Error::bad_input(format!(
            "a match of {} cells and {} ants is too large for a browser's memory, which takes {} cells and {} ants; \
             the desktop program plays it",
            grouped(cells),
            grouped(ants),
            grouped(MOST_CELLS_IN_A_BROWSER),
            grouped(MOST_ANTS_IN_A_BROWSER)
        )))
    }

    /// A `KEY=VALUE` for each setting that differs from `base`.
    pub fn changes_from(&self, base: &Self) -> impl Iterator<Item = String> {
        let changed = CATALOG.iter().filter(|setting| setting.get(self) != setting.get(base));
        changed.map(|setting| format!("{}={}", setting.key, setting.get(self).bare()))
    }

    /// Whether queens are told where each load came from.
    pub fn reports_loads(&self) -> bool {
        self.flags && self.reports == Reports::Loads
    }

    /// Whether queens are told what their commanders in earshot see.
    pub fn reports_sightings(&self) -> bool {
        self.flags && self.reports == Reports::Sightings
    }

    /// Whether there are flags that some workers don't sense.
    pub fn has_few_flag_readers(&self) -> bool {
        self.flags && self.flag_readers < 100
    }

    pub fn size(&self) -> Size {
        Size { width: self.width, height: self.height }
    }

    pub fn total_ticks(&self) -> u32 {
        self.seconds * TICKS_PER_SECOND
    }

    pub fn decay_ticks(&self) -> u32 {
        ((self.decay_seconds * f64::from(TICKS_PER_SECOND)).round() as u32).max(1)
    }
}

/// Checks that `map.NAME_min` is not above `map.NAME_max`.
fn check_order(name: &str, min: f64, max: f64) -> Result<()> {
    if min <= max {
        return Ok(());
    }
    Err(Error::bad_input(format!(
        "`map.{name}_min` ({min}) is above `map.{name}_max` ({max}); it can be at most equal"
    )))
}
