//! Every setting, declared once for the rules, the command line, the panel and the docs.

use super::{Kind, Layout, MAX_ANTS, MAX_COLONIES, Setting, Starts, Value};
use crate::grid::Size;

const LIVE: bool = true;
const FIXED: bool = false;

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
        "Whether a queen can point at places, and learns where her ants die and where loads come from.";

    "pheromone.enabled" pheromone_enabled: bool = true, Switch, LIVE, "Pheromone", "",
        "Whether marking leaves pheromone.";
    "pheromone.decay_seconds" decay_seconds: f64 = 2.0, Decimal(0.05, 600.0), LIVE, "Decay time", "s",
        "How long a marked cell takes to lose one count, rounded to whole ticks.";

    "combat.enabled" combat_enabled: bool = true, Switch, LIVE, "Combat", "",
        "Whether enemies fight. With it off they ignore each other.";
}
