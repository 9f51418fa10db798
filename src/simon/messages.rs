//! All that the server and the players can say to each other.

use bevy_ecs::message::Messages;
use bevy_ecs::system::ResMut;
use serde::Serialize;
use strum::{IntoStaticStr, VariantArray};

/// One of the four pads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, IntoStaticStr, VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "lowercase")]
pub enum Colour {
    /// Top left.
    Red,
    /// Top right.
    Yellow,
    /// Bottom left.
    Green,
    /// Bottom right.
    Blue,
}

impl Colour {
    /// All four.
    pub const ALL: [Self; Self::VARIANTS.len()] = *Self::VARIANTS.as_array().unwrap();

    pub(crate) fn name(self) -> &'static str {
        self.into()
    }
}

/// What a player can hear.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Message {
    /// To a player who has joined: its name, and the perk that it was dealt.
    Welcome(String, Option<&'static str>),
    /// The colours of this round. It names no sender, so it may be another player's lie.
    SequenceColor(Vec<Colour>),
    /// To the player who must now repeat this many colours.
    YourRound(usize),
    /// To everyone: whose round it is.
    CurrentPlayer(String),
    /// To a player whose guess was right.
    Ok,
    /// To a player whose guess was wrong.
    BadGuess,
    /// To a player who guessed out of turn, which changes nothing.
    NotYourTurn,
    /// To everyone: who guessed, for which place in the sequence (from 0), and what.
    Guess(String, usize, Colour),
    /// To everyone: the whole sequence was repeated.
    Win,
    /// To everyone: a guess was wrong, or never came.
    Lose,
}

/// Who gets a letter. Seats count from 0, in the order of joining.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    Everyone,
    Only(usize),
    AllBut(usize),
}

impl Audience {
    pub fn includes(self, seat: usize) -> bool {
        match self {
            Self::Everyone => true,
            Self::Only(addressee) => seat == addressee,
            Self::AllBut(sender) => seat != sender,
        }
    }
}

/// A message on its way to players, who never see the envelope.
#[derive(bevy_ecs::message::Message, Clone, Debug, PartialEq, Eq)]
pub struct Letter {
    pub audience: Audience,
    pub message: Message,
}

/// A message on its way to the server.
#[derive(bevy_ecs::message::Message)]
pub enum Request {
    Join { name: String, perks: Vec<&'static str> },
    Start,
    Guess { seat: usize, colour: Colour },
}

/// Drops the messages that everyone has read. An `App` would do this by itself, but a game has only a `World`.
pub fn clear_old(mut letters: ResMut<Messages<Letter>>, mut requests: ResMut<Messages<Request>>) {
    letters.update();
    requests.update();
}
