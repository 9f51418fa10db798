//! An ant's components, and its id.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::action::Choice;
use super::caste::Caste;
use super::order::Call;
use super::trail::Trail;
use crate::basics::grid::{Cell, Direction};
use crate::basics::limits::TICKS_PER_SECOND;

/// Marks the queens and commanders, so that the few who call are found without passing the workers.
#[derive(Component)]
pub struct Officer;

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[require(Choice, Trail)]
pub struct Ant {
    /// Each colony numbers its own ants, from 0 for the queen, so that a serial tells nothing about rivals.
    pub serial: u32,
    pub colony: u8,
    pub caste: Caste,
    pub cell: Cell,
    pub call: Call,
    /// The units that it carries, indexed by [`Resource`](crate::Resource).
    pub load: [u8; 2],
    pub wounded: bool,
    /// Whether it fought on the last tick, which costs it its next action.
    pub recovering: bool,
    pub last_action_worked: bool,
    pub last_move: Option<Direction>,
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

/// An ant's serial and its colony in one number, which no other ant of the match ever has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct AntId(pub u32);

impl AntId {
    /// The lowest bits hold the colony, and the others the serial.
    const COLONY_BITS: u32 = 3;
    const COLONY_MASK: u32 = (1 << Self::COLONY_BITS) - 1;

    pub fn new(colony: usize, serial: u32) -> Self {
        Self(serial << Self::COLONY_BITS | colony as u32)
    }

    pub fn colony(self) -> usize {
        (self.0 & Self::COLONY_MASK) as usize
    }

    pub fn serial(self) -> u32 {
        self.0 >> Self::COLONY_BITS
    }
}
