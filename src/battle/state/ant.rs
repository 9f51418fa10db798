//! An ant, and what it can choose to do.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::flags::{Flag, Flags};
use super::trail::Trail;
use crate::basics::grid::{Cell, Direction};
use crate::basics::limits::TICKS_PER_SECOND;
use crate::map::Resource;

/// The three kinds of ant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Caste {
    /// Stays in the anthill, hatches ants and gives orders.
    Queen,
    /// Relays orders, sees enemies from afar, and beats any worker.
    Commander,
    /// Gathers, marks trails and fights other workers.
    Worker,
}

impl Caste {
    pub(crate) const ALL: [Self; Self::VARIANTS.len()] = *Self::VARIANTS.as_array().unwrap();

    pub(crate) fn name(self) -> &'static str {
        self.into()
    }
}

/// What a queen can call out. The rules attach no meaning to it; brains do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[strum(serialize_all = "lowercase")]
pub enum Order {
    /// Take both resources. Every ant starts with this order.
    #[default]
    Gather,
    /// Take only food.
    Food,
    /// Take only points.
    Points,
    /// Come home and stay.
    Home,
    /// Deliver, then seek out enemies.
    Raid,
}

impl Order {
    pub(crate) const ALL: [Self; Self::VARIANTS.len()] = *Self::VARIANTS.as_array().unwrap();

    pub(crate) fn name(self) -> &'static str {
        self.into()
    }

    /// As the built-in brains take it.
    pub(crate) fn meaning(self) -> &'static str {
        match self {
            Self::Gather => "Workers take both food and points, whichever they come to.",
            Self::Food => "Workers take only food, so the colony grows and scores nothing.",
            Self::Points => "Workers take only points. Hatching stops when the store is empty.",
            Self::Home => "Everyone comes home and stays. What is still carried at the end is lost.",
            Self::Raid => "Workers deliver, then look for a fight. A commander always beats them.",
        }
    }
}

/// An order with the tick on which the queen called it out. Of two calls, the later is the greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Call(u32);

impl Call {
    pub fn new(order: Order, stamp: u32) -> Self {
        Self(stamp << 3 | order as u32)
    }

    #[inline]
    pub fn order(self) -> Order {
        // Padded to every value of the three bits, so that there is no bound to check.
        const BY_BITS: [Order; 8] = {
            let mut orders = [Order::Gather; 8];
            orders.split_at_mut(Order::ALL.len()).0.copy_from_slice(&Order::ALL);
            orders
        };
        BY_BITS[(self.0 & 7) as usize]
    }

    #[inline]
    pub fn stamp(self) -> u32 {
        self.0 >> 3
    }
}

/// The one thing that an ant does in a tick. What the rules forbid counts as waiting, and as a fault.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// Nothing.
    #[default]
    Wait,
    /// Step to the next cell.
    Move(Direction),
    /// Step to the next cell and leave pheromone on this one. For loaded workers.
    MarkAndMove(Direction),
    /// Pick up one unit from this cell. For workers with room to spare.
    Take(Resource),
    /// Put down one unit. For workers in their anthill.
    Drop(Resource),
    /// Become whole again. For wounded ants in their anthill.
    Heal,
    /// Spend food on a worker or a commander. For the queen.
    Hatch(Caste),
}

impl Action {
    /// What no ant may do. It stands for a turn that a sandboxed ant has lost, so that replays count the fault too.
    pub(crate) const FORFEIT: Self = Self::Hatch(Caste::Queen);

    /// This action together with a new order, which only a queen may give.
    pub fn and_order(self, order: Order) -> Decision {
        Decision { order: Some(order), ..self.into() }
    }

    /// Its direction, and whether it marks, if it is a step.
    #[inline]
    pub(crate) fn step(&self) -> Option<(Direction, bool)> {
        match *self {
            Self::Move(direction) | Self::MarkAndMove(direction) => {
                Some((direction, matches!(self, Self::MarkAndMove(_))))
            }
            _ => None,
        }
    }
}

impl std::fmt::Display for Action {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Wait => write!(out, "wait"),
            Self::Move(direction) => write!(out, "move {}", direction.name()),
            Self::MarkAndMove(direction) => write!(out, "mark and move {}", direction.name()),
            Self::Take(resource) => write!(out, "take {}", resource.name()),
            Self::Drop(resource) => write!(out, "drop {}", resource.name()),
            Self::Heal => write!(out, "heal"),
            Self::Hatch(caste) => write!(out, "hatch {}", caste.name()),
        }
    }
}

/// What a brain answers: `action.into()`, or for a queen also [`Action::and_order`] and [`Decision::and_flag`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Decision {
    pub(crate) action: Action,
    pub(crate) order: Option<Order>,
    /// Which flags are moved, and to where.
    moved: [bool; 2],
    flags: Flags,
}

impl Decision {
    /// This decision, and `flag` set so many cells east and south of the anthill, or lifted by `None`.
    /// Only a queen may, and it has no effect unless [`Rules::flags`](crate::Rules::flags) is on.
    #[must_use]
    pub fn and_flag(mut self, flag: Flag, place: Option<(i32, i32)>) -> Self {
        self.moved[flag as usize] = true;
        Self { flags: self.flags.with(flag, place), ..self }
    }

    #[inline]
    pub(crate) fn moves_flags(&self) -> bool {
        self.moved != [false; 2]
    }

    pub(crate) fn applied_to(&self, flags: Flags) -> Flags {
        let moved = Flag::ALL.into_iter().filter(|&flag| self.moved[flag as usize]);
        moved.fold(flags, |flags, flag| flags.with(flag, self.flags.get(flag).map(Cell::xy)))
    }

    /// To move a flag is to give the order again, which makes it a fault in anyone but a queen.
    #[inline]
    pub(crate) fn choice(&self, ant: &Ant) -> Choice {
        Choice { action: self.action, order: self.order.or_else(|| self.moves_flags().then(|| ant.call.order())) }
    }
}

impl From<Action> for Decision {
    #[inline]
    fn from(action: Action) -> Self {
        Self { action, ..Self::default() }
    }
}

/// The decision for this tick, without the flags, which would make every worker's four times as large.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(4))]
pub struct Choice {
    pub action: Action,
    pub order: Option<Order>,
}

/// Marks the queens and commanders, so that the few who call are found without passing the workers.
#[derive(Component)]
pub struct Officer;

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[require(Choice, Trail)]
pub struct Ant {
    /// Counts the colony's own ants from the queen, 0, so that it tells nothing about rivals.
    pub serial: u32,
    pub colony: u8,
    pub caste: Caste,
    pub cell: Cell,
    pub call: Call,
    /// Units carried, indexed by [`Resource`].
    pub load: [u8; 2],
    pub wounded: bool,
    /// It fought on the last tick, which was its action for the next.
    pub recovering: bool,
    pub last_action_worked: bool,
    pub last_move: Option<Direction>,
}

/// Unique in a match, and never used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct AntId(pub u32);

impl AntId {
    pub fn new(colony: usize, serial: u32) -> Self {
        Self(serial << 3 | colony as u32)
    }

    pub fn colony(self) -> usize {
        (self.0 & 7) as usize
    }

    pub fn serial(self) -> u32 {
        self.0 >> 3
    }
}

impl Ant {
    #[inline]
    pub fn id(&self) -> AntId {
        AntId::new(self.colony(), self.serial)
    }

    #[inline]
    pub fn colony(&self) -> usize {
        usize::from(self.colony)
    }

    #[inline]
    pub fn walk(&mut self, trail: &mut Trail, direction: Direction, home: Cell) {
        self.cell = self.cell.step(direction);
        self.last_move = Some(direction);
        trail.walk(direction, self.cell, home);
    }

    #[inline]
    pub fn carried(&self) -> u32 {
        u32::from(self.load[0]) + u32::from(self.load[1])
    }

    /// Whether the call that it holds on tick `now` is at most a second old.
    #[inline]
    pub fn is_in_earshot(&self, now: u32) -> bool {
        now - self.call.stamp() <= TICKS_PER_SECOND
    }

    /// Whether it senses flags, where `readers` percent of the workers do. That follows from its serial, and so
    /// never changes.
    #[inline]
    pub fn reads_flags(&self, readers: u32) -> bool {
        // Multiples of the golden ratio spread evenly, and fall in step with no queen's rhythm of hatching.
        const GOLDEN_RATIO: u32 = 0x9e37_79b9;
        let percentile = (u64::from(self.serial.wrapping_mul(GOLDEN_RATIO)) * 100) >> 32;
        self.caste != Caste::Worker || percentile < u64::from(readers)
    }
}
