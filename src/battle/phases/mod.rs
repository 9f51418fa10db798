//! The four phases of a tick.

pub mod act;
mod contest;
pub mod decide;
mod duel;
pub mod fight;
mod flags;
pub mod hear;
pub mod hearing;
mod judge;
pub mod pending;

use bevy_ecs::schedule::ScheduleConfigs;
use bevy_ecs::system::ScheduleSystem;
use strum::VariantArray;

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Phase {
    Hear,
    Decide,
    Act,
    Fight,
}

impl Phase {
    /// The phases of one tick, in their order.
    pub const ALL: [Self; Self::VARIANTS.len()] = *Self::VARIANTS.as_array().unwrap();

    pub(super) fn systems(self) -> ScheduleConfigs<ScheduleSystem> {
        match self {
            Self::Hear => hear::systems(),
            Self::Decide => decide::systems(),
            Self::Act => act::systems(),
            Self::Fight => fight::systems(),
        }
    }
}
