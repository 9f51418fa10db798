//! The time, the chance and the settings that all the rules go by.

use bevy_ecs::prelude::*;

use crate::basics::chance::{Chance, Stream};
use crate::settings::Settings;

#[derive(Resource, Clone)]
pub struct Clock {
    /// The number of whole ticks that have been played.
    pub played: u32,
    pub seed: u64,
    pub rules: RulesVersion,
}

/// A new version is due when the same choices would lead to another match. Replays and results files carry it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr)]
#[repr(u16)]
pub enum RulesVersion {
    V1 = 1,
}

impl RulesVersion {
    pub const LATEST: Self = Self::V1;
}

/// What the rules draw lots for.
#[derive(Clone, Copy)]
pub enum Draw {
    Mound,
    Caller,
    Sight,
    Border,
    LastUnit,
    Duel,
}

impl Clock {
    /// The number of the tick being played, from 1.
    pub fn tick(&self) -> u32 {
        self.played + 1
    }

    /// The chance for one kind of draw on this tick.
    pub fn chance(&self, draw: Draw) -> Chance {
        Chance::new(self.seed, Stream::Rules).fork(draw as u64).fork(self.played.into())
    }
}

/// The settings now in force, which an intervention may have changed.
#[derive(Resource, Clone)]
pub struct ActiveSettings(pub Settings);

impl std::ops::Deref for ActiveSettings {
    type Target = Settings;

    #[inline]
    fn deref(&self) -> &Settings {
        &self.0
    }
}
