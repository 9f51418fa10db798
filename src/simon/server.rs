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
    /// The ticks since the start.
    now: u32,
    /// The tick at which the phase runs out.
    deadline: u32,
    outcome: Option<Outcome>,
    outbox: Vec<Letter>,
}

pub fn serve(mut server: ResMut<Server>, mut requests: MessageReader<Request>, mut letters: MessageWriter<Letter>) {
    for request in requests.read() {
        server.answer(request);
    }
    server.pass_time();
    letters.write_batch(server.outbox.drain(..));
}

impl Server {
    pub fn new(seed: u64, rounds: u8, perks: Perks, chance: Chance) -> Self {
        // The colours have a stream of their own, so that a seed's sequence is the same whoever plays.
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
        match *request {
            Request::Join { ref name, ref perks } => self.welcome(name, perks),
            Request::Start => {
                if self.phase == Phase::Lobby {
                    self.enter(Phase::BetweenRounds, TICKS_BETWEEN_ROUNDS);
                }
            }
            Request::Guess { seat, colour } => match self.phase {
                Phase::Guessing { seat: picked, place } if seat == picked => self.judge(seat, place, colour),
                _ => self.tell(Audience::Only(seat), Message::NotYourTurn),
            },
        }
    }

    fn welcome(&mut self, name: &str, supported: &[&'static str]) {
        let perk = match self.perks {
            Perks::None => None,
            Perks::Random => self.chance.pick(supported),
            Perks::Named(perk) => supported.contains(&perk).then_some(perk),
        };
        let seat = self.members.len();
        self.tell(Audience::Only(seat), Message::Welcome(name.to_owned(), perk));
        self.members.push(Member { name: name.to_owned(), perk });
    }

    fn judge(&mut self, seat: usize, place: usize, guessed: Colour) {
        let expected = self.sequence[place];
        let verdict = if guessed == expected { Message::Ok } else { Message::BadGuess };
        self.tell(Audience::Only(seat), verdict);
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
        if !self.is_playing() {
            return;
        }
        if self.now >= self.deadline {
            match self.phase {
                Phase::BetweenRounds => self.show_next_round(),
                Phase::Showing => self.pick_player(),
                Phase::Guessing { seat, .. } => self.end(seat, Ending::Timeout),
                Phase::Lobby | Phase::Over => {}
            }
        }
        self.now += 1;
    }

    fn show_next_round(&mut self) {
        self.round += 1;
        self.tell(Audience::Everyone, Message::SequenceColor(self.sequence[..self.round].to_vec()));
        self.enter(Phase::Showing, self.round as u32 * TICKS_PER_COLOUR);
    }

    fn pick_player(&mut self) {
        let seat = self.chance.below(self.members.len() as u32) as usize;
        self.tell(Audience::Only(seat), Message::YourRound(self.round));
        self.tell(Audience::Everyone, Message::CurrentPlayer(self.members[seat].name.clone()));
        self.enter(Phase::Guessing { seat, place: 0 }, TIMEOUT_TICKS);
    }

    fn end(&mut self, seat: usize, ending: Ending) {
        let is_won = ending == Ending::Completed;
        self.tell(Audience::Everyone, if is_won { Message::Win } else { Message::Lose });
        self.phase = Phase::Over;
        self.outcome = Some(Outcome {
            outcome: if is_won { "win" } else { "lose" },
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
        self.phase = phase;
        self.deadline = self.now + ticks;
    }

    fn tell(&mut self, audience: Audience, message: Message) {
        self.outbox.push(Letter { audience, message });
    }

    pub fn is_playing(&self) -> bool {
        !matches!(self.phase, Phase::Lobby | Phase::Over)
    }
}

#[cfg(feature = "window")]
pub struct AwaitedGuess {
    pub seat: usize,
    /// The place in the sequence that the guess is for.
    pub place: usize,
}

/// What the window shows of a game.
#[cfg(feature = "window")]
impl Server {
    pub fn members(&self) -> &[Member] {
        &self.members
    }

    pub fn round(&self) -> usize {
        self.round
    }

    pub fn awaited(&self) -> Option<AwaitedGuess> {
        match self.phase {
            Phase::Guessing { seat, place } => Some(AwaitedGuess { seat, place }),
            _ => None,
        }
    }

    pub fn seconds_left(&self) -> u32 {
        self.deadline.saturating_sub(self.now).div_ceil(TICKS_PER_SECOND)
    }
}
