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

const PERSON: &str = "You";
/// A pad is lit for less time than any gap between two colours, so that a repeated colour blinks.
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

/// This player only holds the person's seat. Their guesses come from the pads.
struct Person;

impl Player for Person {
    fn hear(&mut self, _: &Message) {}

    fn guess(&mut self, _: usize, _: &mut Chance) -> Option<Colour> {
        None
    }
}

/// A pad that was lit, which is kept until the next colour is due.
#[derive(Clone, Copy)]
struct Flash {
    colour: Colour,
    ticks_ago: u32,
}

#[derive(Resource)]
pub struct WatchedSimon {
    pub options: Options,
    /// The person's seat, if they have joined.
    pub person: Option<usize>,
    pub game: Game,
    /// The latest letters, the newest first.
    pub letters: VecDeque<Letter>,
    /// The colours that the pads have yet to show.
    to_show: VecDeque<Colour>,
    flash: Option<Flash>,
}

impl WatchedSimon {
    /// A game that waits for START.
    pub fn new(options: Options, with_person: bool) -> Result<Self> {
        let mut game = options.game()?;
        if with_person {
            game.join(PERSON, Person)?;
        }
        game.tick();
        // The person joins last, and so sits behind all the computer players.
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
        let flash = self.flash?;
        (flash.ticks_ago < LIT_TICKS).then_some(flash.colour)
    }

    /// Whether the person must go by their own memory.
    pub fn keeps_secrets(&self) -> bool {
        self.person.is_some() && self.game.server().is_playing()
    }

    /// Plays on to the next message or lit pad.
    fn step(&mut self, commands: &mut Commands) {
        while self.game.server().is_playing() {
            self.tick(commands);
            let has_letter = self.game.letters().next().is_some();
            let has_just_flashed = self.flash.is_some_and(|flash| flash.ticks_ago == 0);
            if has_letter || has_just_flashed {
                break;
            }
        }
    }

    fn press(&mut self, colour: Colour, commands: &mut Commands) {
        if !self.game.server().is_playing() {
            // Between games the pads are a toy.
            self.light(colour, commands);
        } else if let Some(seat) = self.person {
            self.game.send(Request::Guess { seat, colour });
            self.tick(commands);
        }
    }

    fn tick(&mut self, commands: &mut Commands) {
        self.game.tick();
        if let Some(flash) = &mut self.flash {
            flash.ticks_ago += 1;
            if flash.ticks_ago >= TICKS_PER_COLOUR {
                self.flash = None;
            }
        }
        let letters: Vec<Letter> = self.game.letters().cloned().collect();
        for letter in letters {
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

    fn react_to(&mut self, Letter { audience, message }: &Letter, commands: &mut Commands) {
        // A liar can fool the person in their own round, just as it can any other player.
        let is_persons_round = self.game.server().awaited().is_some_and(|guess| self.person == Some(guess.seat));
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
        self.flash = Some(Flash { colour, ticks_ago: 0 });
        commands.write_message(Cue::Note { hertz: hertz_of_pad(colour) });
    }
}

fn hertz_of_pad(colour: Colour) -> f32 {
    match colour {
        Colour::Red => 329.6,
        Colour::Yellow => 261.6,
        Colour::Green => 392.0,
        Colour::Blue => 196.0,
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

/// The game runs at most at normal speed while the person plays, or their time would be up before they saw it begin.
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
