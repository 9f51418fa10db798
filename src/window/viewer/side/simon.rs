//! A game of Simon as it is watched, and played by the person at the window.

use std::collections::VecDeque;
use std::time::Duration;

use crate::chance::Chance;
use crate::error::Result;
use crate::simon::{Audience, Colour, Game, Letter, Message, Options, Player, Request, TICKS_PER_COLOUR};
use crate::watch::Pace;
use crate::window::sound::{Cue, Sound};

const PERSON: &str = "You";
/// Shorter than any gap between two colours, so that a repeated one blinks.
const LIT_TICKS: u32 = 7;
const LETTERS_KEPT: usize = 60;

/// Holds the person's seat. Their guesses come from the pads.
struct Person;

impl Player for Person {
    fn hear(&mut self, _: &Message) {}

    fn guess(&mut self, _: usize, _: &mut Chance) -> Option<Colour> {
        None
    }
}

pub struct SimonShow {
    pub options: Options,
    /// The person's seat, if they have joined.
    pub person: Option<usize>,
    pub game: Game,
    /// The newest first.
    pub letters: VecDeque<Letter>,
    /// The colours that the pads have yet to show.
    to_show: VecDeque<Colour>,
    /// The pad that was lit last, and how many ticks ago.
    flash: Option<(Colour, u32)>,
}

impl SimonShow {
    /// Waiting for START.
    pub fn new(options: Options, with_person: bool) -> Result<Self> {
        let mut game = options.game()?;
        if with_person {
            game.join(PERSON, Person)?;
        }
        game.tick();
        let person = with_person.then_some(options.players.into());
        Ok(Self { options, person, game, letters: VecDeque::new(), to_show: VecDeque::new(), flash: None })
    }

    pub fn start(&mut self, seed: u64) -> Result<()> {
        *self = Self::new(Options { seed, ..self.options }, self.person.is_some())?;
        self.game.start()?;
        self.game.tick();
        Ok(())
    }

    pub fn lit(&self) -> Option<Colour> {
        self.flash.filter(|&(_, age)| age < LIT_TICKS).map(|(colour, _)| colour)
    }

    /// Whether the person must go by their own memory.
    pub fn keeps_secrets(&self) -> bool {
        self.person.is_some() && self.game.server().is_playing()
    }

    pub fn advance(&mut self, elapsed: Duration, pace: &mut Pace, sound: &mut Sound) {
        if self.keeps_secrets() {
            // Any faster, and the person's time would be up before they saw it begin.
            pace.set_speed(pace.speed().min(Pace::new(false).speed()));
        }
        pace.play(elapsed, || {
            self.tick(sound);
            self.game.server().is_playing() || self.lit().is_some()
        });
    }

    /// On to the next message or lit pad.
    pub fn step(&mut self, sound: &mut Sound) {
        while self.game.server().is_playing() {
            self.tick(sound);
            if self.game.letters().next().is_some() || matches!(self.flash, Some((_, 0))) {
                break;
            }
        }
    }

    pub fn press(&mut self, colour: Colour, sound: &mut Sound) {
        match self.person {
            // Between games the pads are a toy.
            _ if !self.game.server().is_playing() => self.light(colour, sound),
            Some(seat) => {
                self.game.send(Request::Guess { seat, colour });
                self.tick(sound);
            }
            None => {}
        }
    }

    fn tick(&mut self, sound: &mut Sound) {
        self.game.tick();
        self.flash = self.flash.map(|(colour, age)| (colour, age + 1)).filter(|&(_, age)| age < TICKS_PER_COLOUR);
        for letter in self.game.letters().cloned().collect::<Vec<_>>() {
            self.notice(&letter, sound);
            self.letters.push_front(letter);
        }
        self.letters.truncate(LETTERS_KEPT);
        if self.flash.is_none()
            && let Some(colour) = self.to_show.pop_front()
        {
            self.light(colour, sound);
        }
    }

    fn notice(&mut self, Letter(audience, message): &Letter, sound: &mut Sound) {
        // A liar can fool the person in their own round, just as it can any other player.
        let is_persons_round =
            self.person.is_some() && self.game.server().awaited().map(|(seat, _)| seat) == self.person;
        match message {
            Message::SequenceColor(sequence) if *audience == Audience::Everyone || is_persons_round => {
                self.to_show = sequence.iter().copied().collect();
            }
            &Message::Guess(_, _, colour) => {
                self.to_show.clear();
                self.light(colour, sound);
            }
            Message::Win => sound.play(Cue::Fanfare),
            Message::Lose => {
                self.to_show.clear();
                sound.play(Cue::Fight);
            }
            _ => {}
        }
    }

    fn light(&mut self, colour: Colour, sound: &mut Sound) {
        self.flash = Some((colour, 0));
        sound.play(Cue::PADS[colour as usize]);
    }
}
