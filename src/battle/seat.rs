//! Who plays each colony.

use std::sync::Arc;

use bevy_ecs::prelude::*;

use super::ant::Ant;
use super::brain::{self, AnyBrain};
use super::temper::Temper;

#[derive(Clone)]
pub struct Seat {
    pub label: String,
    /// `None` where the choices come from outside the match: from a bot, or from a replay.
    pub brain: Option<Arc<dyn AnyBrain>>,
    pub temper: Temper,
}

/// In colony order.
#[derive(Resource, Clone)]
pub struct Brains(pub Vec<Option<Arc<dyn AnyBrain>>>);

impl Brains {
    /// Spawns ants of one colony, each with the memory that its brain needs.
    pub fn spawn(world: &mut World, colony: usize, ants: &[Ant]) {
        match world.resource::<Self>().0[colony].clone() {
            Some(brain) => brain.spawn(world, ants),
            None => brain::spawn_with(world, ants, || ()),
        }
    }
}
