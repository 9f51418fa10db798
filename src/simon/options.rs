//! A game of built-in players, as the command line and the window set it up.

use std::str::FromStr;

use super::regular::PERKS;
use crate::basics::error::Error;
use crate::basics::escape::quoted;

pub const USUAL_PLAYERS: u8 = 3;
pub const MOST_PLAYERS: u8 = 100;
pub const USUAL_ROUNDS: u8 = 10;
pub const MOST_ROUNDS: u8 = 100;

/// How perks are dealt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Perks {
    None,
    Random,
    /// This perk goes to every player who supports it.
    Named(&'static str),
}

impl Perks {
    pub fn choices() -> impl Iterator<Item = Self> {
        [Self::None, Self::Random].into_iter().chain(PERKS.map(|perk| Self::Named(perk.name)))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Random => "random",
            Self::Named(name) => name,
        }
    }
}

impl FromStr for Perks {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let wanted = text.trim().to_lowercase().replace('-', "_").replace("colour", "color");
        Self::choices().find(|choice| choice.name() == wanted).ok_or_else(|| {
            let known: Vec<_> = Self::choices().map(Self::name).collect();
            Error::bad_input(format!("{} is an unknown perk; use one of {}", quoted(text), known.join(", ")))
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Options {
    pub seed: u64,
    pub players: u8,
    pub rounds: u8,
    pub perks: Perks,
}
