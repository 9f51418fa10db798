//! Brains, and how each is wired to the ants of its colony.

use std::sync::Arc;

use bevy_ecs::prelude::*;

use super::controller::{Controller, spawn_ant};
use super::senses::{Senses, Surroundings};
use crate::basics::chance::Chance;
use crate::basics::limits::MAX_COLONIES;
use crate::battle::indexes::batches::{BATCH, DENSE, batches};
use crate::battle::state::action::Choice;
use crate::battle::state::ant::Ant;
use crate::battle::state::caste::Caste;
use crate::battle::state::decision::Decision;
use crate::battle::state::flags::{Flags, MovedFlags};
use crate::battle::state::trail::Trail;
use crate::platform::ThreadPool;

/// Decides for every ant of a colony, one ant at a time.
///
/// Ants may be asked in any order and from several threads. A brain that keeps all its state in
/// [`Memory`](Self::Memory) and draws only on `chance` plays the same match every time.
pub trait Brain: Send + Sync + 'static {
    /// What one ant remembers. Each starts with the default, and no other ant can read it.
    type Memory: Default + Send + Sync + 'static;

    /// Picks this tick's action.
    fn decide(&self, senses: &Senses, memory: &mut Self::Memory, chance: &mut Chance) -> Decision;

    /// A few words on what the ant is doing, for the window's inspector.
    fn note(&self, _memory: &Self::Memory) -> Option<String> {
        None
    }
}

#[derive(Component)]
struct Mind<B: Brain> {
    memory: B::Memory,
}

/// The brains of one type that play in the match.
#[derive(Resource)]
struct Seated<B: Brain> {
    by_colony: [Option<Arc<BuiltIn<B>>>; MAX_COLONIES],
}

impl<B: Brain> Seated<B> {
    fn brain_of(&self, colony: usize) -> &B {
        let BuiltIn(brain) = self.by_colony[colony].as_deref().expect("an ant has the mind of its colony's brain");
        brain
    }
}

/// A brain as a controller. It thinks in a system of its own, on all threads, and never fails.
pub struct BuiltIn<B>(pub B);

/// The systems by which brains choose.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Thinking;

impl<B: Brain> Controller for BuiltIn<B> {
    fn join(self: Arc<Self>, colony: usize, world: &mut World, decide: &mut Schedule) {
        if !world.contains_resource::<Seated<B>>() {
            world.insert_resource(Seated::<B> { by_colony: Default::default() });
            // Each type of brain writes the choices of its own ants only.
            decide.add_systems(think::<B>.in_set(Thinking).ambiguous_with(Thinking));
        }
        world.resource_mut::<Seated<B>>().by_colony[colony] = Some(self);
    }

    fn spawn(&self, world: &mut World, ants: &[Ant]) {
        for &ant in ants {
            spawn_ant(world, ant, Mind::<B> { memory: B::Memory::default() });
        }
    }

    fn describe(&self, ant: EntityRef) -> Option<String> {
        let BuiltIn(brain) = self;
        brain.note(&ant.get::<Mind<B>>()?.memory)
    }
}

/// A queen has set her flags. They are `None` if that changed nothing.
struct FlagMove {
    colony: usize,
    flags: Option<Flags>,
}

fn think<B: Brain>(
    mut ants: Query<(&Ant, &Trail, &mut Mind<B>, &mut Choice)>,
    seated: Res<Seated<B>>,
    surroundings: Surroundings,
    threads: Res<ThreadPool>,
    mut moved: ResMut<MovedFlags>,
) {
    let views = surroundings.views();
    let work = ants.contiguous_iter_mut().expect(DENSE).flat_map(|(ants, trails, minds, choices)| {
        ants.chunks(BATCH).zip(trails.chunks(BATCH)).zip(batches(minds).zip(batches(choices)))
    });
    let flag_moves = threads.work(work, |((ants, trails), (minds, choices))| {
        let view = &views[ants[0].colony()];
        let brain = seated.brain_of(ants[0].colony());
        let mut flag_move = None;
        for ((ant, trail), (mind, choice)) in ants.iter().zip(trails).zip(minds.iter_mut().zip(choices)) {
            let decision = brain.decide(&view.senses(ant, trail), &mut mind.memory, &mut view.chance(ant));
            *choice = decision.choice(ant);
            if decision.moves_flags() && ant.caste == Caste::Queen {
                flag_move = Some(FlagMove { colony: ant.colony(), flags: view.moved_flags(&decision) });
            }
        }
        flag_move
    });
    for FlagMove { colony, flags } in flag_moves.into_iter().flatten() {
        moved.by_colony[colony] = flags;
    }
}
