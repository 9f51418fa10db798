//! What controllers have said, beside their ants' choices.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;

use super::ant::AntId;

/// The note on each living ant that has one.
#[derive(Resource, Clone, Default)]
pub struct Notes {
    pub by_ant: BTreeMap<AntId, String>,
}

/// What was new on this tick, for those who record a match.
#[derive(Resource, Default)]
pub struct Remarks {
    pub notes: Vec<(AntId, String)>,
    /// Each colony whose controller has failed, and why.
    pub failures: Vec<(usize, String)>,
}
