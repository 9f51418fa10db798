//! A brain's answer for one ant: an action, and for a queen also an order and flags.

use super::action::{Action, Choice};
use super::ant::Ant;
use super::flags::{Flag, Flags};
use super::order::Order;
use crate::basics::grid::Cell;

/// What a brain answers: `action.into()`, or for a queen also [`Action::and_order`] and [`Decision::and_flag`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Decision {
    pub(crate) action: Action,
    pub(crate) order: Option<Order>,
    /// Whether each [`Flag`] is moved.
    moved: [bool; 2],
    /// Where the moved flags go.
    flags: Flags,
}

impl Decision {
    /// This decision, and `flag` set so many cells east and south of the anthill, or lifted by `None`.
    /// Only a queen may, and it has no effect unless [`Rules::flags`](crate::Rules::flags) is on.
    #[must_use]
    pub fn and_flag(mut self, flag: Flag, place: Option<(i32, i32)>) -> Self {
        self.moved[flag as usize] = true;
        self.flags = self.flags.with(flag, place);
        self
    }

    #[inline]
    pub(crate) fn moves_flags(&self) -> bool {
        self.moved != [false; 2]
    }

    pub(crate) fn applied_to(&self, mut flags: Flags) -> Flags {
        for flag in Flag::ALL {
            if self.moved[flag as usize] {
                flags = flags.with(flag, self.flags.get(flag).map(Cell::xy));
            }
        }
        flags
    }

    #[inline]
    pub(crate) fn choice(&self, ant: &Ant) -> Choice {
        let mut order = self.order;
        // Moving a flag counts as giving the order again, which makes it a fault in anyone but a queen.
        if order.is_none() && self.moves_flags() {
            order = Some(ant.call.order());
        }
        Choice { action: self.action, order }
    }
}

impl Action {
    /// This action together with a new order, which only a queen may give.
    pub fn and_order(self, order: Order) -> Decision {
        Decision { order: Some(order), ..self.into() }
    }
}

impl From<Action> for Decision {
    #[inline]
    fn from(action: Action) -> Self {
        Self { action, ..Self::default() }
    }
}
