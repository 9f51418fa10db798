//! How a game ended.

use std::fmt;

use serde::Serialize;

use super::messages::Colour;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Member {
    pub name: String,
    pub perk: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
pub enum Ending {
    Completed,
    BadGuess { guessed: Colour, expected: Colour },
    Timeout,
}

/// How a game ended. It prints as a sentence, and serialises as `myrmex simon --json` prints it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Outcome {
    /// This is `win` or `lose`.
    pub(super) outcome: &'static str,
    pub(super) round: usize,
    pub(super) rounds: usize,
    #[serde(flatten)]
    pub(super) ending: Ending,
    /// The player whose round it was.
    pub(super) player: String,
    pub(super) seed: u64,
    pub(super) seconds: f64,
    pub(super) sequence: Vec<Colour>,
    pub(crate) players: Vec<Member>,
}

impl Outcome {
    /// Whether the last round was repeated to its end.
    pub fn is_win(&self) -> bool {
        self.ending == Ending::Completed
    }

    /// The round in which the game ended, from 1.
    pub fn round(&self) -> usize {
        self.round
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { round, rounds, player, .. } = self;
        let verdict = if self.is_win() { "Won" } else { "Lost" };
        write!(out, "{verdict} in round {round} of {rounds}: {player} ")?;
        match self.ending {
            Ending::Completed => write!(out, "repeated the whole sequence."),
            Ending::BadGuess { guessed, expected } => {
                write!(out, "guessed {}, but it was {}.", guessed.name(), expected.name())
            }
            Ending::Timeout => write!(out, "ran out of time."),
        }
    }
}
