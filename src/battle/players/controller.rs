//! The one way into a match for whatever plays a colony: a built-in brain, a bot or a replay.

use std::sync::Arc;
use std::time::Duration;

use bevy_ecs::prelude::*;

use super::turn::Turn;
use crate::battle::state::ant::{Ant, Officer};
use crate::battle::state::caste::Caste;
use crate::platform::Instant;

/// On every tick a controller is asked after the phase Hear, awaited, and answers in the phase
/// Decide. An ant whose choice is not set does as it did last.
pub trait Controller: Send + Sync {
    /// Takes a seat before the first tick. A controller that thinks inside the world adds its systems to `decide`.
    fn join(self: Arc<Self>, _colony: usize, _world: &mut World, _decide: &mut Schedule) {}

    /// Spawns new ants, with whatever those systems need.
    fn spawn(&self, world: &mut World, ants: &[Ant]) {
        for &ant in ants {
            spawn_ant(world, ant, ());
        }
    }

    /// Starts the thinking. It must not block, so that all controllers think at the same time.
    fn ask(&self, _turn: &mut Turn) {}

    /// Waits for the answer, at most until `deadline`.
    fn is_ready(&self, _deadline: Instant) -> bool {
        true
    }

    /// Sets the ants' choices. An error is a sentence that says why the controller has failed. The colony's
    /// ants then wait for good, and it can't win.
    fn answer(&self, _turn: &mut Turn) -> Result<(), String> {
        Ok(())
    }

    /// What an ant is doing, where that is worked out on demand rather than left as a note.
    #[cfg_attr(not(feature = "window"), allow(dead_code, reason = "only the window shows it"))]
    fn describe(&self, _ant: EntityRef) -> Option<String> {
        None
    }

    /// Why an ant has lost its last turn, if its controller knows better than the rules.
    fn cause_of_fault(&self, _serial: u32) -> Option<String> {
        None
    }

    /// The fuel that an ant's last decision took.
    #[cfg_attr(not(feature = "window"), allow(dead_code, reason = "only the window shows it"))]
    fn fuel_of(&self, _serial: u32) -> Option<u64> {
        None
    }

    fn time_used(&self) -> Option<TimeUsed> {
        None
    }

    /// Tells the controller that the match is over. This may be called more than once.
    fn dismiss(&self) {}
}

/// The real time that a program has thought for. It differs from run to run, and so is no part of a result.
#[derive(Clone, Copy, Default)]
pub struct TimeUsed {
    pub total: Duration,
    pub slowest_tick: Duration,
}

impl std::fmt::Display for TimeUsed {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let total_seconds = self.total.as_secs_f64();
        let slowest_milliseconds = self.slowest_tick.as_secs_f64() * 1000.0;
        write!(out, "{total_seconds:.2} s, and {slowest_milliseconds:.1} ms on its slowest tick")
    }
}

#[derive(Clone)]
pub struct Seat {
    pub label: String,
    pub controller: Arc<dyn Controller>,
}

impl Seat {
    /// A seat for a colony that nobody plays.
    pub fn idle(label: &str) -> Self {
        struct Idle;
        impl Controller for Idle {}
        Self { label: label.to_owned(), controller: Arc::new(Idle) }
    }
}

#[derive(Resource, Clone)]
pub struct Controllers {
    pub by_colony: Vec<Arc<dyn Controller>>,
}

impl Controllers {
    /// Has a colony's controller spawn `ants`, which must all be of that colony.
    pub fn spawn(world: &mut World, colony: usize, ants: &[Ant]) {
        let controller = world.resource::<Self>().by_colony[colony].clone();
        controller.spawn(world, ants);
    }
}

/// Gives each colony tables of its own, so that a batch of ants is always of one colony.
#[derive(Component)]
struct OfColony<const COLONY: usize>;

/// Spawns an ant in the table of its colony and rank, with `parts` as its further components.
pub fn spawn_ant(world: &mut World, ant: Ant, parts: impl Bundle) {
    let mut entity = world.spawn((ant, parts));
    match ant.colony {
        0 => entity.insert(OfColony::<0>),
        1 => entity.insert(OfColony::<1>),
        2 => entity.insert(OfColony::<2>),
        3 => entity.insert(OfColony::<3>),
        4 => entity.insert(OfColony::<4>),
        5 => entity.insert(OfColony::<5>),
        6 => entity.insert(OfColony::<6>),
        _ => entity.insert(OfColony::<7>),
    };
    if ant.caste != Caste::Worker {
        entity.insert(Officer);
    }
}
