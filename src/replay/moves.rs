//! A tick's choices as one byte for each living ant, in the order of their ids.
//!
//! Ants mostly do what they did last, or the thing before that, and a step along the trail counts
//! as the same whichever way it goes. Saying only that leaves little for the compressor to store.

use crate::basics::grid::Direction::{East, North, South, West};
use crate::battle::{Action, Ant, Caste, Choice, Decision, Match, Order, Trail};
use crate::map::Resource::{Food, Points};

/// A choice is stored as a symbol. That is its action's place in this table, or one of the two steps
/// back that follow it. An order adds [`ACTION_SYMBOLS`] times its own number, counted from 1.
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
const ACTION_SYMBOLS: u8 = 19;

/// The byte for an ant that does what it did last.
const AS_LAST: u8 = 0;
/// The byte for an ant that does what it did before that.
const AS_BEFORE_LAST: u8 = 1;
/// Any other byte is a symbol plus this.
const FIRST_SYMBOL_BYTE: u8 = 2;
/// Stands in for the byte of an id that no living ant has. It is never stored.
const NO_ANT: u8 = u8::MAX;

#[derive(Clone, Default)]
pub struct Moves {
    habits_by_id: Vec<Habits>,
    /// Indexing by id puts the ants in order without sorting them.
    bytes_by_id: Vec<u8>,
}

/// An ant's last symbol, and the different one before it.
#[derive(Clone, Copy, Default)]
struct Habits {
    last: u8,
    before_last: u8,
}

impl Moves {
    pub fn encode(&mut self, game: &Match) -> Vec<u8> {
        self.begin_tick(game);
        // `for_each` runs through each table of ants in a tight loop, which `for` would not.
        game.choices().for_each(|(ant, trail, choice)| {
            let id = ant.id().0 as usize;
            let symbol = symbol_of(choice, trail);
            let habits = &mut self.habits_by_id[id];
            self.bytes_by_id[id] = habits.byte_for(symbol);
            habits.remember(symbol);
        });
        self.bytes_by_id.iter().copied().filter(|&byte| byte != NO_ANT).collect()
    }

    /// Takes in a tick, and says whether it has a byte for each ant.
    pub fn load(&mut self, bytes: &[u8], game: &Match) -> bool {
        self.begin_tick(game);
        // This marks the living ants' slots. It uses `for_each` for the same reason as `encode`.
        game.ants().for_each(|ant| self.bytes_by_id[ant.id().0 as usize] = AS_LAST);
        let slots_of_the_living = self.bytes_by_id.iter_mut().filter(|slot| **slot != NO_ANT);
        for (slot, &byte) in slots_of_the_living.zip(bytes) {
            *slot = byte;
        }
        let ants_with_queens: usize = game.colonies().map(|colony| colony.population() as usize + 1).sum();
        bytes.len() == ants_with_queens
    }

    /// Call this once for each ant of the tick that is loaded. It gives `None` if the ant's byte means nothing.
    pub fn decode(&mut self, ant: &Ant, trail: &Trail) -> Option<Decision> {
        let id = ant.id().0 as usize;
        let habits = &mut self.habits_by_id[id];
        let symbol = habits.symbol_for(self.bytes_by_id[id]);
        habits.remember(symbol);
        decision_of(symbol, trail)
    }

    /// Roughly the memory that it takes.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.habits_by_id[..]) + self.bytes_by_id.len()
    }

    fn begin_tick(&mut self, game: &Match) {
        self.habits_by_id.resize(game.id_bound(), Habits::default());
        self.bytes_by_id.clear();
        self.bytes_by_id.resize(game.id_bound(), NO_ANT);
    }
}

impl Habits {
    fn byte_for(self, symbol: u8) -> u8 {
        if symbol == self.last {
            AS_LAST
        } else if symbol == self.before_last {
            AS_BEFORE_LAST
        } else {
            symbol + FIRST_SYMBOL_BYTE
        }
    }

    fn symbol_for(self, byte: u8) -> u8 {
        // Which of its two habits an ant follows can't be predicted, so no branch asks.
        let habit = std::hint::select_unpredictable(byte == AS_LAST, self.last, self.before_last);
        byte.checked_sub(FIRST_SYMBOL_BYTE).unwrap_or(habit)
    }

    fn remember(&mut self, symbol: u8) {
        if symbol != self.last {
            *self = Self { last: symbol, before_last: self.last };
        }
    }
}

fn symbol_of(choice: Choice, trail: &Trail) -> u8 {
    let action_symbol = match choice.action {
        Action::Move(way) if Some(way) == trail.step_back() => STEP_BACK,
        Action::MarkAndMove(way) if Some(way) == trail.step_back() => MARK_AND_STEP_BACK,
        action => ACTIONS.iter().position(|&listed| listed == action).expect("every action is listed") as u8,
    };
    let order_number = choice.order.map_or(0, |order| order as u8 + 1);
    action_symbol + ACTION_SYMBOLS * order_number
}

fn decision_of(symbol: u8, trail: &Trail) -> Option<Decision> {
    let action = match symbol % ACTION_SYMBOLS {
        STEP_BACK => Action::Move(trail.step_back()?),
        MARK_AND_STEP_BACK => Action::MarkAndMove(trail.step_back()?),
        listed => ACTIONS[usize::from(listed)],
    };
    let order_number = usize::from(symbol / ACTION_SYMBOLS);
    if order_number == 0 {
        return Some(action.into());
    }
    let order = *Order::ALL.get(order_number - 1)?;
    Some(action.and_order(order))
}
