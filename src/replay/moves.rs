//! A tick's choices as one byte for each living ant, in the order of their ids.
//!
//! Ants mostly do what they did last, or the thing before that, and a step along the trail counts
//! as the same whichever way it goes. Saying only that leaves little for the compressor to store.

use crate::basics::grid::Direction::{East, North, South, West};
use crate::battle::{Action, Ant, Caste, Choice, Decision, Match, Order, Trail};
use crate::map::Resource::{Food, Points};

/// A symbol is a place in this table, or one of the two steps back after it, plus `SYMBOLS` for
/// each order up to the one given with it.
const ACTIONS: [Action; 17] = [
    Action::Wait,
    Action::Move(North),
    Action::Move(East),
    Action::Move(South),
    Action::Move(West),
    Action::MarkAndMove(North),
    Action::MarkAndMove(East),
    Action::MarkAndMove(South),
    Action::MarkAndMove(West),
    Action::Take(Food),
    Action::Take(Points),
    Action::Drop(Food),
    Action::Drop(Points),
    Action::Heal,
    Action::Hatch(Caste::Queen),
    Action::Hatch(Caste::Commander),
    Action::Hatch(Caste::Worker),
];
const STEP_BACK: u8 = 17;
const MARK_AND_STEP_BACK: u8 = 18;
const SYMBOLS: u8 = 19;

/// Bytes below this say "as one of the last two symbols"; the others are a symbol plus this.
const REMEMBERED: u8 = 2;
const NO_ANT: u8 = u8::MAX;

#[derive(Clone, Default)]
pub struct Moves {
    /// By id: an ant's last symbol, and the different one before it.
    habits: Vec<[u8; 2]>,
    /// By id, which puts the ants in order without sorting.
    bytes: Vec<u8>,
}

impl Moves {
    pub fn encode(&mut self, game: &Match) -> Vec<u8> {
        self.make_room(game);
        game.choices().for_each(|(ant, trail, choice)| {
            let (id, symbol) = (ant.id().0 as usize, symbol(choice, trail));
            let habits = &mut self.habits[id];
            self.bytes[id] =
                habits.iter().position(|&habit| habit == symbol).map_or(symbol + REMEMBERED, |age| age as u8);
            remember(habits, symbol);
        });
        self.bytes.iter().copied().filter(|&byte| byte != NO_ANT).collect()
    }

    /// Takes in a tick, and says whether it has a byte for each ant.
    pub fn load(&mut self, bytes: &[u8], game: &Match) -> bool {
        self.make_room(game);
        game.ants().for_each(|ant| self.bytes[ant.id().0 as usize] = 0);
        self.bytes.iter_mut().filter(|slot| **slot != NO_ANT).zip(bytes).for_each(|(slot, &byte)| *slot = byte);
        bytes.len() == game.colonies().map(|colony| colony.population() as usize + 1).sum::<usize>()
    }

    /// Once for each ant of the tick that is loaded. `None` if its byte means nothing.
    pub fn decode(&mut self, ant: &Ant, trail: &Trail) -> Option<Decision> {
        let (habits, byte) = (&mut self.habits[ant.id().0 as usize], self.bytes[ant.id().0 as usize]);
        let symbol = habits.get(usize::from(byte)).copied().unwrap_or(byte.wrapping_sub(REMEMBERED));
        remember(habits, symbol);
        decision(symbol, trail)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.habits[..]) + self.bytes.len()
    }

    fn make_room(&mut self, game: &Match) {
        self.habits.resize(game.id_bound(), [0; 2]);
        self.bytes.clear();
        self.bytes.resize(game.id_bound(), NO_ANT);
    }
}

fn remember(habits: &mut [u8; 2], symbol: u8) {
    if habits[0] != symbol {
        *habits = [symbol, habits[0]];
    }
}

fn symbol(Choice { action, order }: Choice, trail: &Trail) -> u8 {
    let action = match action {
        Action::Move(way) if Some(way) == trail.step_back() => STEP_BACK,
        Action::MarkAndMove(way) if Some(way) == trail.step_back() => MARK_AND_STEP_BACK,
        _ => ACTIONS.iter().position(|&listed| listed == action).expect("every action is listed") as u8,
    };
    action + SYMBOLS * order.map_or(0, |order| order as u8 + 1)
}

fn decision(symbol: u8, trail: &Trail) -> Option<Decision> {
    let action = match symbol % SYMBOLS {
        STEP_BACK => Action::Move(trail.step_back()?),
        MARK_AND_STEP_BACK => Action::MarkAndMove(trail.step_back()?),
        listed => ACTIONS[usize::from(listed)],
    };
    match usize::from(symbol / SYMBOLS) {
        0 => Some(action.into()),
        order => Some(action.and_order(*Order::ALL.get(order - 1)?)),
    }
}
