//! What the player, as a colony's queen, can ask for and has asked for.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::caste::Caste;
use super::flags::{Flag, Flags};
use super::order::Order;
use crate::basics::grid::Cell;

/// The longest queue of hatchings; more are ignored.
const MAX_HATCHINGS: usize = 1000;

/// Replays store these, so new kinds go at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum QueenCommand {
    TakeQueen,
    ReturnQueen,
    Order(Order),
    Hatch(Caste),
    /// Keeps the place of four numbers that replays of format 1 may hold, and that never bore on the rules.
    Unused([u32; 4]),
    Hatchery(Hatchery),
    /// Moves a flag to a place in cells from the anthill. From the first of these on, the brain moves neither flag.
    Flag(Flag, Option<Cell>),
}

impl QueenCommand {
    /// The commands that make the player queen of a colony that has these flags.
    pub fn crowning(flags: Flags) -> [Self; 3] {
        [Self::TakeQueen, Self::Hatchery(Hatchery::USUAL), Self::Flag(Flag::Forage, flags.get(Flag::Forage))]
    }
}

/// How the queen hatches by herself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hatchery {
    /// The commanders' share of the hatchings, in percent.
    pub commanders: u8,
    /// The food that she leaves in the store.
    pub reserve: u32,
}

impl Hatchery {
    pub const USUAL: Self = Self { commanders: 15, reserve: 0 };
}

#[derive(Clone, Debug, Default)]
pub struct PlayerQueen {
    pub order: Order,
    pub hatchings: VecDeque<Caste>,
    /// These two are `None` in replays from before there were such commands.
    pub hatchery: Option<Hatchery>,
    pub flags: Option<Flags>,
    /// Each hatching adds the share of commanders to this, and a commander is due when it reaches 100.
    commander_percent_owed: u32,
}

impl PlayerQueen {
    pub(in crate::battle) fn new(order: Order) -> Self {
        Self { order, ..Self::default() }
    }

    /// Takes note of a wish, which the queen acts on when she next decides. `flags` are the colony's as they stand.
    pub(in crate::battle) fn note_command(&mut self, command: QueenCommand, flags: Flags) {
        match command {
            QueenCommand::Order(order) => self.order = order,
            QueenCommand::Hatch(caste) => {
                if self.hatchings.len() < MAX_HATCHINGS {
                    self.hatchings.push_back(caste);
                }
            }
            QueenCommand::Hatchery(hatchery) => self.hatchery = Some(hatchery),
            QueenCommand::Flag(flag, place) => {
                self.flags = Some(self.flags.unwrap_or(flags).with(flag, place.map(Cell::xy)));
            }
            QueenCommand::TakeQueen | QueenCommand::ReturnQueen | QueenCommand::Unused(_) => {}
        }
    }

    /// What the queen hatches on this tick. Ants that were asked for by hand come first, and may dip into the reserve.
    pub(in crate::battle) fn next_hatching(&mut self, food: u64, cost: impl Fn(Caste) -> Option<u64>) -> Option<Caste> {
        let can_pay = |caste, reserve: u32| cost(caste).is_some_and(|cost| cost + u64::from(reserve) <= food);
        if let Some(&caste) = self.hatchings.front() {
            if can_pay(caste, 0) {
                return self.hatchings.pop_front();
            }
            // Replays from before there were hatcheries drop a hatching that is too dear.
            let waits_for_food = self.hatchery.is_some() && cost(caste).is_some();
            if !waits_for_food {
                self.hatchings.pop_front();
            }
            return None;
        }
        let hatchery = self.hatchery?;
        let owed = self.commander_percent_owed + u32::from(hatchery.commanders.min(100));
        let caste = if owed >= 100 { Caste::Commander } else { Caste::Worker };
        if !can_pay(caste, hatchery.reserve) {
            return None;
        }
        self.commander_percent_owed = owed % 100;
        Some(caste)
    }
}
