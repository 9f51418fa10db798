//! A game of Simon as it is watched, and played by the person at the window.

use std::collections::VecDeque;

use bevy::prelude::{
    App, Commands, FixedUpdate, IntoScheduleConfigs, MessageReader, MessageWriter, NextState, PreUpdate, ResMut,
    Resource, SystemCondition, Update, in_state, not, state_changed,
};

use crate::chance::{self, Chance};
use crate::error::Result;
use crate::simon::{Audience, Colour, Game, Letter, Message, Options, Player, Request, TICKS_PER_COLOUR};
use crate::window::base::actions::{ActionSystems, PlayerAction};
use crate::window::base::events::{SideGameMove, TickPlayed};
use crate::window::base::notices::Notice;
use crate::window::base::pace::{PaceRequest, TickSystems};
use crate::window::base::screen::Screen;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, obey.in_set(ActionSystems::Apply))
        .add_systems(FixedUpdate, play_tick.in_set(TickSystems::Play).run_if(in_state(Screen::Simon)))
        .add_systems(Update, close.run_if(state_changed::<Screen>.and_then(not(in_state(Screen::Simon)))));
}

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
    pub(super) fn new(options: Options, with_person: bool) -> Result<Self> {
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
    fn step(&mut self, moves: &mut MessageWriter<SideGameMove>) {
        while self.game.server().is_playing() {
            self.tick(moves);
            if self.game.letters().next().is_some() || matches!(self.flash, Some((_, 0))) {
                break;
            }
        }
    }

    fn press(&mut self, colour: Colour, moves: &mut MessageWriter<SideGameMove>) {
        match self.person {
            // Between games the pads are a toy.
            _ if !self.game.server().is_playing() => self.light(colour, moves),
            Some(seat) => {
                self.game.send(Request::Guess { seat, colour });
                self.tick(moves);
            }
            None => {}
        }
    }

    fn tick(&mut self, moves: &mut MessageWriter<SideGameMove>) {
        self.game.tick();
        self.flash = self.flash.map(|(colour, age)| (colour, age + 1)).filter(|&(_, age)| age < TICKS_PER_COLOUR);
        for letter in self.game.letters().cloned().collect::<Vec<_>>() {
            self.react_to(&letter, moves);
            self.letters.push_front(letter);
        }
        self.letters.truncate(LETTERS_KEPT);
        if self.flash.is_none()
            && let Some(colour) = self.to_show.pop_front()
        {
            self.light(colour, moves);
        }
    }

    fn react_to(&mut self, Letter(audience, message): &Letter, moves: &mut MessageWriter<SideGameMove>) {
        // A liar can fool the person in their own round, just as it can any other player.
        let is_persons_round =
            self.person.is_some() && self.game.server().awaited().map(|(seat, _)| seat) == self.person;
        match message {
            Message::SequenceColor(sequence) if *audience == Audience::Everyone || is_persons_round => {
                self.to_show = sequence.iter().copied().collect();
            }
            &Message::Guess(_, _, colour) => {
                self.to_show.clear();
                self.light(colour, moves);
            }
            Message::Win => _ = moves.write(SideGameMove::Won),
            Message::Lose => {
                self.to_show.clear();
                moves.write(SideGameMove::Lost);
            }
            _ => {}
        }
    }

    fn light(&mut self, colour: Colour, moves: &mut MessageWriter<SideGameMove>) {
        self.flash = Some((colour, 0));
        moves.write(SideGameMove::PadLit(colour));
    }
}

fn obey(
    mut actions: MessageReader<PlayerAction>,
    mut watched: Option<ResMut<WatchedSimon>>,
    mut next: ResMut<NextState<Screen>>,
    (mut moves, mut pace): (MessageWriter<SideGameMove>, MessageWriter<PaceRequest>),
    mut notices: MessageWriter<Notice>,
    mut commands: Commands,
) {
    for action in actions.read() {
        let mut outcome = Ok(());
        match (action, watched.as_deref_mut()) {
            (&PlayerAction::OpenSimon { options, joined }, former) => {
                outcome = WatchedSimon::new(options, joined).map(|simon| commands.insert_resource(simon));
                if outcome.is_ok() && former.is_none() {
                    next.set(Screen::Simon);
                }
            }
            (PlayerAction::StartSimon | PlayerAction::Restart, Some(simon)) => {
                // The first game keeps its seed, which may have been given on the command line.
                let is_new = matches!(action, PlayerAction::StartSimon) && simon.game.server().outcome().is_some();
                outcome = simon.start(if is_new { chance::draw_seed() } else { simon.options.seed });
                pace.write(PaceRequest::Resume);
            }
            (PlayerAction::Step, Some(simon)) => simon.step(&mut moves),
            (&PlayerAction::PressPad(colour), Some(simon)) => simon.press(colour, &mut moves),
            _ => {}
        }
        notices.write_batch(Notice::of_failure(outcome));
    }
    // Any faster, and the person's time would be up before they saw it begin.
    if watched.is_some_and(|simon| simon.keeps_secrets()) {
        pace.write(PaceRequest::AtMostNormalSpeed);
    }
}

fn play_tick(
    mut simon: ResMut<WatchedSimon>,
    mut moves: MessageWriter<SideGameMove>,
    mut played: MessageWriter<TickPlayed>,
) {
    simon.tick(&mut moves);
    if simon.game.server().is_playing() || simon.lit().is_some() {
        played.write(TickPlayed);
    }
}

fn close(mut commands: Commands) {
    commands.remove_resource::<WatchedSimon>();
}
