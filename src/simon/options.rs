//! A game of built-in players, as the command line and the window set it up.

use std::str::FromStr;

use super::regular::PERKS;
use super::{Game, Refusal, Regular};
use crate::error::Error;
use crate::typed::quoted;

pub const USUAL_PLAYERS: u8 = 3;
pub const MOST_PLAYERS: u8 = 100;
pub const USUAL_ROUNDS: u8 = 10;
pub const MOST_ROUNDS: u8 = 100;

const NAMES: [&str; 8] = ["Ada", "Bruno", "Chloé", "Dev", "Emeka", "Farah", "Gus", "Hana"];

/// How perks are dealt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Perks {
    None,
    Random,
    /// To every player who supports it.
    Named(&'static str),
}

impl Perks {
    pub fn choices() -> impl Iterator<Item = Self> {
        [Self::None, Self::Random].into_iter().chain(PERKS.map(|(name, _)| Self::Named(name)))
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

impl Options {
    pub fn game(self) -> Result<Game, Refusal> {
        let mut game = Game::with_rules(self.seed, self.rounds, self.perks);
        for seat in 0..usize::from(self.players) {
            let name = match (NAMES[seat % NAMES.len()], seat / NAMES.len()) {
                (name, 0) => name.to_owned(),
                (name, namesakes) => format!("{name} {}", namesakes + 1),
            };
            game.join(&name, Regular::default())?;
        }
        Ok(game)
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self::bad_input(refusal)
    }
}
