//! Brains, and how each is wired to the ants of its colony.

use std::sync::Arc;

use bevy_ecs::prelude::*;

use super::ant::{Ant, Caste, Choice, Decision, Officer};
use super::crew::{BATCH, Crew, DENSE, batches};
use super::decide::Thinking;
use super::senses::{Senses, Surroundings};
use super::trail::Trail;
use crate::chance::Chance;
use crate::settings::MAX_COLONIES;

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
struct Mind<B: Brain>(B::Memory);

/// The brains of one type, by colony.
#[derive(Resource)]
struct Seated<B: Brain>([Option<Arc<B>>; MAX_COLONIES]);

/// A brain of any type.
pub trait AnyBrain: Send + Sync {
    fn seat(self: Arc<Self>, colony: usize, world: &mut World, decide: &mut Schedule);
    fn spawn(&self, world: &mut World, ants: &[Ant]);
    fn note_on(&self, ant: EntityRef) -> Option<String>;
}

impl<B: Brain> AnyBrain for B {
    fn seat(self: Arc<Self>, colony: usize, world: &mut World, decide: &mut Schedule) {
        if !world.contains_resource::<Seated<B>>() {
            world.insert_resource(Seated::<B>(Default::default()));
            // Each type of brain writes the choices of its own ants only.
            decide.add_systems(think::<B>.in_set(Thinking).ambiguous_with(Thinking));
        }
        world.resource_mut::<Seated<B>>().0[colony] = Some(self);
    }

    fn spawn(&self, world: &mut World, ants: &[Ant]) {
        spawn_with(world, ants, || Mind::<B>(B::Memory::default()));
    }

    fn note_on(&self, ant: EntityRef) -> Option<String> {
        self.note(&ant.get::<Mind<B>>()?.0)
    }
}

/// Gives each colony tables of its own, so that a batch of ants is always of one colony.
#[derive(Component)]
struct OfColony<const COLONY: usize>;

pub fn spawn_with<M: Bundle>(world: &mut World, ants: &[Ant], mind: impl Fn() -> M) {
    for &ant in ants {
        sort_into_table(world.spawn((ant, mind())), &ant);
    }
}

pub fn sort_into_table(mut entity: EntityWorldMut, ant: &Ant) {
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

fn think<B: Brain>(
    mut ants: Query<(&Ant, &Trail, &mut Mind<B>, &mut Choice)>,
    seated: Res<Seated<B>>,
    surroundings: Surroundings,
    crew: Res<Crew>,
) {
    let views = surroundings.views();
    let work = ants.contiguous_iter_mut().expect(DENSE).flat_map(|(ants, trails, minds, choices)| {
        ants.chunks(BATCH).zip(trails.chunks(BATCH)).zip(batches(minds).zip(batches(choices)))
    });
    crew.work(work, |((ants, trails), (minds, choices))| {
        let view = &views[ants[0].colony()];
        let brain = seated.0[ants[0].colony()].as_ref().expect("an ant has the mind of its colony's brain");
        for ((ant, trail), (mind, choice)) in ants.iter().zip(trails).zip(minds.iter_mut().zip(choices)) {
            choice.0 = brain.decide(&view.senses(ant, trail), &mut mind.0, &mut view.chance(ant));
        }
    });
}
