//! What a player is, and the system that delivers its messages and keeps its delays.

use std::ops::Range;
use std::time::Duration;

use bevy_ecs::message::{MessageCursor, MessageWriter};
use bevy_ecs::prelude::{Component, Local, Messages, Query, ResMut};

use super::messages::{Audience, Colour, Letter, Message, Request};
use crate::basics::chance::Chance;
use crate::basics::limits::TICKS_PER_SECOND;

const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);

/// A computer player. All that it knows of the game is what it [hears](Self::hear).
pub trait Player: Send + Sync + 'static {
    /// Takes in a message. The first is [`Message::Welcome`].
    fn hear(&mut self, message: &Message);

    /// The colour at `place` in the sequence, from 0. After `None` it is asked again on the next
    /// tick; ten seconds with no guess lose the game.
    fn guess(&mut self, place: usize, chance: &mut Chance) -> Option<Colour>;

    /// The perks that it supports. With perks on, it is dealt one of these.
    fn perks(&self) -> &[&'static str] {
        &[]
    }

    /// How long it waits when its round begins.
    fn round_delay(&self) -> Duration {
        Duration::from_millis(600)
    }

    /// How long it waits before each colour.
    fn guess_delay(&self) -> Duration {
        Duration::from_millis(500)
    }

    /// Asked every tick for a sequence to send to the others, who can't tell it from the server's.
    fn bluff(&mut self, _chance: &mut Chance) -> Option<Vec<Colour>> {
        None
    }
}

#[derive(Component)]
pub struct Seat {
    number: usize,
    player: Box<dyn Player>,
    chance: Chance,
    /// The places that are still to be guessed in the player's round.
    places: Range<usize>,
    /// The time until the player's next guess, or `None` while no guess is expected.
    wait: Option<Duration>,
}

impl Seat {
    pub fn new(number: usize, player: impl Player, chance: Chance) -> Self {
        Self { number, player: Box::new(player), chance, places: 0..0, wait: None }
    }

    fn hear(&mut self, message: &Message) {
        self.player.hear(message);
        match *message {
            Message::YourRound(length) => {
                self.places = 0..length;
                self.wait = Some(self.player.round_delay().saturating_add(self.player.guess_delay()));
            }
            Message::Ok => {
                self.places.start += 1;
                self.wait = if self.places.is_empty() { None } else { Some(self.player.guess_delay()) };
            }
            Message::Lose => self.wait = None,
            _ => {}
        }
    }

    /// Lets one tick pass, and asks the player for a guess if its wait is over.
    fn guess_if_due(&mut self) -> Option<Colour> {
        let wait = self.wait.as_mut()?;
        *wait = wait.saturating_sub(TICK);
        if !wait.is_zero() {
            return None;
        }
        let colour = self.player.guess(self.places.start, &mut self.chance)?;
        self.wait = None;
        Some(colour)
    }

    fn bluff(&mut self) -> Option<Vec<Colour>> {
        self.player.bluff(&mut self.chance)
    }
}

/// Players both read and write letters, so this system keeps a cursor of its own in place of a `MessageReader`.
pub fn play(
    mut seats: Query<&mut Seat>,
    mut letters: ResMut<Messages<Letter>>,
    mut cursor: Local<MessageCursor<Letter>>,
    mut requests: MessageWriter<Request>,
) {
    let unread: Vec<Letter> = cursor.read(&letters).cloned().collect();
    let mut bluffs = Vec::new();
    for mut seat in &mut seats {
        for Letter { audience, message } in &unread {
            if audience.includes(seat.number) {
                seat.hear(message);
            }
        }
        if let Some(colour) = seat.guess_if_due() {
            requests.write(Request::Guess { seat: seat.number, colour });
        }
        if let Some(sequence) = seat.bluff() {
            bluffs.push((seat.number, sequence));
        }
    }
    // Bluffs are sorted, because the last sequence heard is the one believed, and a query's order is not promised.
    bluffs.sort_by_key(|&(seat, _)| seat);
    for (seat, sequence) in bluffs {
        letters.write(Letter { audience: Audience::AllBut(seat), message: Message::SequenceColor(sequence) });
    }
}
