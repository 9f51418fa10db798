//! The versions of the protocol.

use crate::battle::Order;

/// What a bot asks for after `ready`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr, strum::VariantArray)]
#[repr(u32)]
pub enum Version {
    V1 = 1,
    /// This version adds flags, and the queen's news.
    V2 = 2,
}

/// The orders that both versions know. Any later one is sent as `gather`.
pub const ORDERS: [Order; 5] = [Order::Gather, Order::Food, Order::Points, Order::Home, Order::Raid];
