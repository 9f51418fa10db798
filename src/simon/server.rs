//! The server: it draws the sequence, hands out the rounds and judges each guess.

use bevy_ecs::prelude::{MessageReader, MessageWriter, ResMut, Resource};

use super::messages::{Audience, Colour, Letter, Message, Request};
use super::options::Perks;
use super::outcome::{Ending, Member, Outcome};
use crate::basics::chance::Chance;
use crate::basics::limits::TICKS_PER_SECOND;

/// The time left for each colour to be shown, before a player is picked.
pub const TICKS_PER_COLOUR: u32 = 12;
const TICKS_BETWEEN_ROUNDS: u32 = TICKS_PER_SECOND;
const TIMEOUT_TICKS: u32 = 10 * TICKS_PER_SECOND;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Lobby,
    BetweenRounds,
    Showing,
    Guessing { seat: usize, place: usize },
    Over,
}

#[derive(Resource)]
pub struct Server {
    seed: u64,
    perks: Perks,
    chance: Chance,
    sequence: Vec<Colour>,
    members: Vec<Member>,
    round: usize,
    phase: Phase,
    /// Ticks since the start.
    now: u32,
    /// The tick at which the phase runs out.
    deadline: u32,
    outcome: Option<Outcome>,
    outbox: Vec<Letter>,
}

pub fn serve(mut server: ResMut<Server>, mut requests: MessageReader<Request>, mut letters: MessageWriter<Letter>) {
    requests.read().for_each(|request| server.answer(request));
    server.pass_time();
    letters.write_batch(server.outbox.drain(..));
}

impl Server {
    pub fn new(seed: u64, rounds: u8, perks: Perks, chance: Chance) -> Self {
        // A stream of its own, so that a seed's sequence is the same whoever plays.
        let mut colours = chance.fork(0);
        Self {
            seed,
            perks,
            chance,
            sequence: (0..rounds).filter_map(|_| colours.pick(&Colour::ALL)).collect(),
            members: Vec::new(),
            round: 0,
            phase: Phase::Lobby,
            now: 0,
            deadline: 0,
            outcome: None,
            outbox: Vec::new(),
        }
    }

    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    fn answer(&mut self, request: &Request) {
        match (request, self.phase) {
            (Request::Join { name, perks }, _) => self.welcome(name, perks),
            (Request::Start, Phase::Lobby) => self.enter(Phase::BetweenRounds, TICKS_BETWEEN_ROUNDS),
            (Request::Start, _) => {}
            (&Request::Guess { seat, colour }, Phase::Guessing { seat: picked, place }) if seat == picked => {
                self.judge(seat, place, colour);
            }
            (&Request::Guess { seat, .. }, _) => self.tell(Audience::Only(seat), Message::NotYourTurn),
        }
    }

    fn welcome(&mut self, name: &str, supported: &[&'static str]) {
        let perk = match self.perks {
            Perks::None => None,
            Perks::Random => self.chance.pick(supported),
            Perks::Named(perk) => supported.contains(&perk).then_some(perk),
        };
        self.tell(Audience::Only(self.members.len()), Message::Welcome(name.to_owned(), perk));
        self.members.push(Member { name: name.to_owned(), perk });
    }

    fn judge(&mut self, seat: usize, place: usize, guessed: Colour) {
        let expected = self.sequence[place];
        self.tell(Audience::Only(seat), if guessed == expected { Message::Ok } else { Message::BadGuess });
        self.tell(Audience::Everyone, Message::Guess(self.members[seat].name.clone(), place, guessed));
        if guessed != expected {
            self.end(seat, Ending::BadGuess { guessed, expected });
        } else if place + 1 < self.round {
            self.enter(Phase::Guessing { seat, place: place + 1 }, TIMEOUT_TICKS);
        } else if self.round < self.sequence.len() {
            self.enter(Phase::BetweenRounds, TICKS_BETWEEN_ROUNDS);
        } else {
            self.end(seat, Ending::Completed);
        }
    }

    fn pass_time(&mut self) {
        match self.phase {
            Phase::Lobby | Phase::Over => return,
            _ if self.now < self.deadline => {}
            Phase::BetweenRounds => {
                self.round += 1;
                self.tell(Audience::Everyone, Message::SequenceColor(self.sequence[..self.round].to_vec()));
                self.enter(Phase::Showing, self.round as u32 * TICKS_PER_COLOUR);
            }
            Phase::Showing => {
                let seat = self.chance.below(self.members.len() as u32) as usize;
                self.tell(Audience::Only(seat), Message::YourRound(self.round));
                self.tell(Audience::Everyone, Message::CurrentPlayer(self.members[seat].name.clone()));
                self.enter(Phase::Guessing { seat, place: 0 }, TIMEOUT_TICKS);
            }
            Phase::Guessing { seat, .. } => self.end(seat, Ending::Timeout),
        }
        self.now += 1;
    }

    fn end(&mut self, seat: usize, ending: Ending) {
        let (outcome, message) =
            if ending == Ending::Completed { ("win", Message::Win) } else { ("lose", Message::Lose) };
        self.tell(Audience::Everyone, message);
        self.phase = Phase::Over;
        self.outcome = Some(Outcome {
            outcome,
            round: self.round,
            rounds: self.sequence.len(),
            ending,
            player: self.members[seat].name.clone(),
            seed: self.seed,
            seconds: f64::from(self.now) / f64::from(TICKS_PER_SECOND),
            sequence: self.sequence.clone(),
            players: self.members.clone(),
        });
    }

    fn enter(&mut self, phase: Phase, ticks: u32) {
        (self.phase, self.deadline) = (phase, self.now + ticks);
    }

    fn tell(&mut self, audience: Audience, message: Message) {
        self.outbox.push(Letter(audience, message));
    }
}

/// For the screen.
impl Server {
    pub fn members(&self) -> &[Member] {
        &self.members
    }

    pub fn round(&self) -> usize {
        self.round
    }

    pub fn is_playing(&self) -> bool {
        !matches!(self.phase, Phase::Lobby | Phase::Over)
    }

    /// Whose guess is awaited, and for which place.
    pub fn awaited(&self) -> Option<(usize, usize)> {
        if let Phase::Guessing { seat, place } = self.phase { Some((seat, place)) } else { None }
    }

    pub fn seconds_left(&self) -> u32 {
        self.deadline.saturating_sub(self.now).div_ceil(TICKS_PER_SECOND)
    }
}
