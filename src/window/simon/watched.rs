//! A game of Simon as it is watched, and played by the person at the window.

use std::collections::VecDeque;

use bevy::prelude::{Commands, CommandsStatesExt, If, MessageReader, Res, ResMut, Resource};

use crate::basics::chance::{self, Chance};
use crate::basics::error::Result;
use crate::simon::{Audience, Colour, Game, Letter, Message, Options, Player, Request, TICKS_PER_COLOUR};
use crate::window::base::action::Action;
use crate::window::base::cues::Cue;
use crate::window::base::events::TickPlayed;
use crate::window::base::notices::Notice;
use crate::window::base::pace::{PaceRequest, StepAsked};
use crate::window::base::screen::{Restart, Screen, SideGame};

pub const GAME: SideGame = SideGame { name: "Simon", takes_files: false };
pub const SCREEN: Screen = Screen::SideGame(GAME);

/// The note of each pad, in the order of [`Colour`].
const PAD_HERTZ: [f32; 4] = [329.6, 261.6, 392.0, 196.0];
const PERSON: &str = "You";
/// Shorter than any gap between two colours, so that a repeated one blinks.
const LIT_TICKS: u32 = 7;
const LETTERS_KEPT: usize = 60;

#[derive(bevy::prelude::Message, Clone, Copy)]
pub enum SimonAction {
    /// `joined` gives the person at the window a seat.
    Open {
        options: Options,
        joined: bool,
    },
    Start,
    PressPad(Colour),
}

impl Action for SimonAction {}

/// Holds the person's seat. Their guesses come from the pads.
struct Person;

impl Player for Person {
    fn hear(&mut self, _: &Message) {}

    fn guess(&mut self, _: usize, _: &mut Chance) -> Option<Colour> {
        None
    }
}

#[derive(Resource)]
pub struct WatchedSimon {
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

impl WatchedSimon {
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

    fn start(&mut self, seed: u64) -> Result<()> {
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

    /// On to the next message or lit pad.
    fn step(&mut self, commands: &mut Commands) {
        while self.game.server().is_playing() {
            self.tick(commands);
            if self.game.letters().next().is_some() || matches!(self.flash, Some((_, 0))) {
                break;
            }
        }
    }

    fn press(&mut self, colour: Colour, commands: &mut Commands) {
        match self.person {
            // Between games the pads are a toy.
            _ if !self.game.server().is_playing() => self.light(colour, commands),
            Some(seat) => {
                self.game.send(Request::Guess { seat, colour });
                self.tick(commands);
            }
            None => {}
        }
    }

    fn tick(&mut self, commands: &mut Commands) {
        self.game.tick();
        self.flash = self.flash.map(|(colour, age)| (colour, age + 1)).filter(|&(_, age)| age < TICKS_PER_COLOUR);
        for letter in self.game.letters().cloned().collect::<Vec<_>>() {
            self.react_to(&letter, commands);
            self.letters.push_front(letter);
        }
        self.letters.truncate(LETTERS_KEPT);
        if self.flash.is_none()
            && let Some(colour) = self.to_show.pop_front()
        {
            self.light(colour, commands);
        }
    }

    fn react_to(&mut self, Letter(audience, message): &Letter, commands: &mut Commands) {
        // A liar can fool the person in their own round, just as it can any other player.
        let is_persons_round =
            self.person.is_some() && self.game.server().awaited().map(|(seat, _)| seat) == self.person;
        match message {
            Message::SequenceColor(sequence) if *audience == Audience::Everyone || is_persons_round => {
                self.to_show = sequence.iter().copied().collect();
            }
            &Message::Guess(_, _, colour) => {
                self.to_show.clear();
                self.light(colour, commands);
            }
            Message::Win => {
                commands.write_message(Cue::Fanfare);
            }
            Message::Lose => {
                self.to_show.clear();
                commands.write_message(Cue::Fight);
            }
            _ => {}
        }
    }

    fn light(&mut self, colour: Colour, commands: &mut Commands) {
        self.flash = Some((colour, 0));
        commands.write_message(Cue::Note { hertz: PAD_HERTZ[colour as usize] });
    }
}

pub fn play_or_open(
    mut actions: MessageReader<SimonAction>,
    mut watched: Option<ResMut<WatchedSimon>>,
    mut commands: Commands,
) {
    for action in actions.read() {
        match *action {
            SimonAction::Open { options, joined } => match WatchedSimon::new(options, joined) {
                Ok(simon) => {
                    commands.insert_resource(simon);
                    if watched.is_none() {
                        commands.set_state(SCREEN);
                    }
                }
                Err(error) => {
                    commands.write_message(Notice::of_error(error));
                }
            },
            SimonAction::Start => {
                let Some(simon) = &mut watched else { continue };
                // The first game keeps its seed, which may have been given on the command line.
                let has_played = simon.game.server().outcome().is_some();
                let seed = if has_played { chance::draw_seed() } else { simon.options.seed };
                start_game(simon, seed, &mut commands);
            }
            SimonAction::PressPad(colour) => {
                if let Some(simon) = &mut watched {
                    simon.press(colour, &mut commands);
                }
            }
        }
    }
}

/// These messages are read on every screen, so that none is left waiting for a game that opens later.
pub fn step_or_restart(
    mut steps: MessageReader<StepAsked>,
    mut restarts: MessageReader<Restart>,
    watched: Option<ResMut<WatchedSimon>>,
    mut commands: Commands,
) {
    let Some(mut simon) = watched else {
        steps.clear();
        restarts.clear();
        return;
    };
    for _ in restarts.read() {
        let seed = simon.options.seed;
        start_game(&mut simon, seed, &mut commands);
    }
    for _ in steps.read() {
        simon.step(&mut commands);
    }
}

fn start_game(simon: &mut WatchedSimon, seed: u64, commands: &mut Commands) {
    if let Err(error) = simon.start(seed) {
        commands.write_message(Notice::of_error(error));
    }
    commands.write_message(PaceRequest::Resume);
}

/// Any faster, and the person's time would be up before they saw it begin.
pub fn hold_speed_for_person(simon: If<Res<WatchedSimon>>, mut commands: Commands) {
    if simon.keeps_secrets() {
        commands.write_message(PaceRequest::AtMostNormalSpeed);
    }
}

pub fn play_tick(mut simon: ResMut<WatchedSimon>, mut commands: Commands) {
    simon.tick(&mut commands);
    if simon.game.server().is_playing() || simon.lit().is_some() {
        commands.write_message(TickPlayed);
    }
}
