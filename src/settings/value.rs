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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Starts {
    Random,
    Even,
}

/// Where the heaps and the rock of an even map lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Plan {
    Wheel,
    Varied,
}

/// What a queen learns of heaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Reports {
    Loads,
    Sightings,
}

/// The value of any setting. Replays store these, so new kinds go at the end.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Value {
    Whole(u32),
    Decimal(f64),
    Switch(bool),
    Layout(Layout),
    Starts(Starts),
    Plan(Plan),
    Reports(Reports),
}

impl Value {
    /// The value as it is typed after `KEY=`.
    pub fn bare(self) -> String {
        self.to_string().trim_matches('"').to_owned()
    }

    /// The value as it is said after a setting's label.
    pub fn spoken(self) -> String {
        match self {
            Self::Switch(true) => "on".to_owned(),
            Self::Switch(false) => "off".to_owned(),
            Self::Decimal(number) => number.to_string(),
            _ => self.bare(),
        }
    }

    pub fn number(self) -> Option<f64> {
        match self {
            Self::Whole(number) => Some(number.into()),
            Self::Decimal(number) => Some(number),
            _ => None,
        }
    }
}

/// Writes the value as TOML.
impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Whole(number) => write!(out, "{number}"),
            Self::Decimal(number) => write!(out, "{number:?}"),
            Self::Switch(on) => write!(out, "{on}"),
            Self::Layout(layout) => write!(out, "\"{}\"", <&str>::from(layout)),
            Self::Starts(starts) => write!(out, "\"{}\"", <&str>::from(starts)),
            Self::Plan(plan) => write!(out, "\"{}\"", <&str>::from(plan)),
            Self::Reports(reports) => write!(out, "\"{}\"", <&str>::from(reports)),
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
    Starts,
    Plan,
    Reports,
}

impl Kind {
    /// All the values of a kind whose values are words, and none for any other kind.
    pub fn words(self) -> Vec<Value> {
        match self {
            Self::Layout => Layout::VARIANTS.iter().copied().map(Value::Layout).collect(),
            Self::Starts => Starts::VARIANTS.iter().copied().map(Value::Starts).collect(),
            Self::Plan => Plan::VARIANTS.iter().copied().map(Value::Plan).collect(),
            Self::Reports => Reports::VARIANTS.iter().copied().map(Value::Reports).collect(),
            Self::Whole(..) | Self::Decimal(..) | Self::Switch => Vec::new(),
        }
    }

    pub fn admits(self, value: Value) -> bool {
        match (self, value) {
            (Self::Whole(min, max), Value::Whole(number)) => (min..=max).contains(&number),
            (Self::Decimal(min, max), Value::Decimal(number)) => (min..=max).contains(&number),
            (Self::Switch, Value::Switch(_)) => true,
            _ => self.words().contains(&value),
        }
    }

    /// Reads a value of this kind, without checking its limits.
    pub fn parse(self, text: &str) -> Option<Value> {
        let text = text.trim().trim_matches(['"', '\'']).to_lowercase();
        match self {
            Self::Whole(..) => {
                // The text is read as a decimal, so that `64.0` and `1e3` are accepted too.
                let number = parse_number(&text)?;
                let whole = number as u32;
                if f64::from(whole) == number { Some(Value::Whole(whole)) } else { None }
            }
            // Adding 0 turns -0 into 0.
            Self::Decimal(..) => Some(Value::Decimal(parse_number(&text)? + 0.0)),
            Self::Switch => match text.as_str() {
                "true" | "on" => Some(Value::Switch(true)),
                "false" | "off" => Some(Value::Switch(false)),
                _ => None,
            },
            Self::Layout | Self::Starts | Self::Plan | Self::Reports => {
                self.words().into_iter().find(|word| word.bare() == text)
            }
        }
    }
}

fn parse_number(text: &str) -> Option<f64> {
    text.replace('_', "").parse().ok()
}

/// Says in words what is accepted.
impl fmt::Display for Kind {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Whole(min, max) => write!(out, "a whole number from {min} to {max}"),
            Self::Decimal(min, max) => write!(out, "a number from {min} to {max}"),
            Self::Switch => write!(out, "true or false"),
            Self::Layout | Self::Starts | Self::Plan | Self::Reports => {
                let words: Vec<String> = self.words().iter().map(Value::to_string).collect();
                write!(out, "{}", words.join(" or "))
            }
        }
    }
}
