//! What an ant can do in a tick.

use bevy_ecs::prelude::*;

use super::caste::Caste;
use super::order::Order;
use crate::basics::grid::Direction;
use crate::map::Resource;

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

    /// If the action is a step, this gives its direction and whether it marks.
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

/// An ant's decision for this tick. It leaves out the flags, which would make it four times as large.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(4))]
pub struct Choice {
    pub action: Action,
    pub order: Option<Order>,
}
