//! A queen's orders, and the calls in which they travel.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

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

    /// What the order means to the built-in brains.
    #[cfg(feature = "window")]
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
    /// The lowest bits hold the order, and the others the stamp.
    const ORDER_BITS: u32 = 3;
    const ORDER_MASK: u32 = (1 << Self::ORDER_BITS) - 1;

    pub fn new(order: Order, stamp: u32) -> Self {
        Self(stamp << Self::ORDER_BITS | order as u32)
    }

    #[inline]
    pub fn order(self) -> Order {
        // The table is padded to every value of the order's bits, so that there is no bound to check.
        const BY_BITS: [Order; 1 << Call::ORDER_BITS] = {
            let mut orders = [Order::Gather; _];
            let (used, _padding) = orders.split_at_mut(Order::ALL.len());
            used.copy_from_slice(&Order::ALL);
            orders
        };
        BY_BITS[(self.0 & Self::ORDER_MASK) as usize]
    }

    /// The tick on which the queen made the call.
    #[inline]
    pub fn stamp(self) -> u32 {
        self.0 >> Self::ORDER_BITS
    }
}
