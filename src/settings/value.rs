//! The values that settings take, and their limits.

use std::fmt;

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Layout {
    Zones,
    Scattered,
}

impl Layout {
    pub const ALL: [Self; Self::VARIANTS.len()] = *Self::VARIANTS.as_array().unwrap();

    pub fn name(self) -> &'static str {
        self.into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Value {
    Whole(u32),
    Decimal(f64),
    Switch(bool),
    Layout(Layout),
}

/// As TOML.
impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Whole(number) => write!(out, "{number}"),
            Self::Decimal(number) => write!(out, "{number:?}"),
            Self::Switch(on) => write!(out, "{on}"),
            Self::Layout(layout) => write!(out, "\"{}\"", layout.name()),
        }
    }
}

/// A type of value, with its least and greatest.
#[derive(Clone, Copy)]
pub enum Kind {
    Whole(u32, u32),
    Decimal(f64, f64),
    Switch,
    Layout,
}

impl Kind {
    pub fn admits(self, value: Value) -> bool {
        match (self, value) {
            (Self::Whole(min, max), Value::Whole(number)) => (min..=max).contains(&number),
            (Self::Decimal(min, max), Value::Decimal(number)) => (min..=max).contains(&number),
            (Self::Switch, Value::Switch(_)) | (Self::Layout, Value::Layout(_)) => true,
            _ => false,
        }
    }

    pub fn parse(self, text: &str) -> Option<Value> {
        let text = text.trim().trim_matches(['"', '\'']).to_lowercase();
        let number = || text.replace('_', "").parse::<f64>().ok();
        match self {
            Self::Whole(..) => {
                number().filter(|&number| f64::from(number as u32) == number).map(|number| Value::Whole(number as u32))
            }
            Self::Decimal(..) => number().map(Value::Decimal),
            Self::Switch => text.parse().ok().map(Value::Switch),
            Self::Layout => Layout::ALL.into_iter().find(|layout| layout.name() == text).map(Value::Layout),
        }
    }
}

/// What is accepted, in words.
impl fmt::Display for Kind {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Whole(min, max) => write!(out, "a whole number from {min} to {max}"),
            Self::Decimal(min, max) => write!(out, "a number from {min} to {max}"),
            Self::Switch => write!(out, "true or false"),
            Self::Layout => write!(out, "{}", Layout::ALL.map(|layout| Value::Layout(layout).to_string()).join(" or ")),
        }
    }
}
