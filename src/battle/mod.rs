//! The rules of the battle, as an ECS world that advances one tick at a time.

mod act;
mod ant;
mod board;
mod brain;
mod clock;
mod colony;
mod contest;
mod crew;
mod crowd;
mod decide;
mod districts;
mod earshot;
mod fight;
mod fork;
mod hear;
mod intervene;
mod log;
mod outcome;
mod pheromone;
mod remote;
mod seat;
mod senses;
mod sieve;
mod temper;
#[cfg(test)]
pub mod tests;
mod trail;
mod view;

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleConfigs, SingleThreadedExecutor};
use bevy_ecs::system::ScheduleSystem;

pub use ant::{Action, Ant, AntId, Caste, Decision, Order};
pub use board::Board;
pub use brain::{AnyBrain, Brain};
pub use colony::Colony;
pub use crew::Crew;
pub use hear::Speaker;
pub use intervene::{Brush, Intervention, Wish};
pub use log::Duel;
pub use outcome::{ColonyOutcome, Outcome};
pub use seat::Seat;
pub use senses::{Patch, Report, Rules, Senses, Sighting};
pub use temper::Temper;
pub use trail::Trail;

pub use clock::RulesVersion;

use crate::map::Map;
use crate::settings::Settings;
use clock::{Clock, Draw, InForce};
use seat::Brains;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Hear,
    Decide,
    Act,
    Fight,
}

impl Phase {
    /// One tick.
    pub const ALL: [Self; 4] = [Self::Hear, Self::Decide, Self::Act, Self::Fight];

    fn systems(self) -> ScheduleConfigs<ScheduleSystem> {
        match self {
            Self::Hear => hear::systems(),
            Self::Decide => decide::systems(),
            Self::Act => act::systems(),
            Self::Fight => fight::systems(),
        }
    }
}

pub struct Match {
    world: World,
    /// A schedule each, so that a bot's answer can be awaited between two.
    phases: [Schedule; 4],
    board: Entity,
    anthills: Vec<Entity>,
    ants: QueryState<(Entity, &'static Ant, &'static Trail, &'static ant::Choice)>,
    ant_steps: u64,
}

impl Match {
    /// There must be a seat for each of the map's anthills.
    pub fn new(settings: &Settings, seed: u64, map: &Map, seats: &[Seat], crew: Crew) -> Self {
        Self::under(RulesVersion::LATEST, settings, seed, map, seats, crew)
    }

    /// By the rules that a replay was recorded under.
    pub fn under(rules: RulesVersion, settings: &Settings, seed: u64, map: &Map, seats: &[Seat], crew: Crew) -> Self {
        assert_eq!(seats.len(), map.nests.len(), "one seat for each anthill");
        let clock = Clock { played: 0, seed, rules };
        let board = Board::new(map, settings.mound_radius, &clock.chance(Draw::Mound));
        let anthills = seats.iter().zip(&map.nests).enumerate().map(|(index, (seat, &nest))| {
            let colony = Colony::new(index, seat.label.clone(), nest, seat.temper, seed);
            (colony, pheromone::Pheromone::new(map.size(), settings.decay_ticks()))
        });
        let brains = Brains(seats.iter().map(|seat| seat.brain.clone()).collect());
        let mut game = Self::without_ants(clock, settings.clone(), board, anthills, brains, crew);
        for index in 0..seats.len() {
            let castes =
                [(Caste::Queen, 1), (Caste::Commander, settings.commanders), (Caste::Worker, settings.workers)];
            let castes = castes.into_iter().flat_map(|(caste, count)| std::iter::repeat_n(caste, count as usize));
            let mut colony = game.colony_mut(index);
            let ants: Vec<Ant> = castes.map(|caste| colony.enrol(caste, 0)).collect();
            Brains::spawn(&mut game.world, index, &ants);
        }
        game.call_the_roll();
        game
    }

    fn without_ants(
        clock: Clock,
        settings: Settings,
        board: Board,
        anthills: impl Iterator<Item = (Colony, pheromone::Pheromone)>,
        brains: Brains,
        crew: Crew,
    ) -> Self {
        let mut world = World::new();
        let mut phases = Phase::ALL.map(|phase| schedule(phase.systems()));
        for (colony, brain) in brains.0.iter().enumerate() {
            if let Some(brain) = brain.clone() {
                brain.seat(colony, &mut world, &mut phases[Phase::Decide as usize]);
            }
        }
        let board = world.spawn((crowd::Crowd::new(board.size()), board)).id();
        let anthills: Vec<Entity> = world.spawn_batch(anthills).collect();
        world.insert_resource(colony::Anthills(anthills.clone()));
        world.insert_resource(clock);
        world.insert_resource(InForce(settings));
        world.insert_resource(brains);
        world.insert_resource(crew);
        world.init_resource::<log::TickLog>();
        world.init_resource::<remote::Notes>();
        world.init_resource::<act::Pending>();
        world.init_resource::<fight::Meetings>();
        world.init_resource::<Messages<hear::Shout>>();
        let ants = world.query();
        Self { world, phases, board, anthills, ants, ant_steps: 0 }
    }

    fn call_the_roll(&mut self) {
        schedule(fight::roll_call()).run(&mut self.world);
        self.ants.update_archetypes(&self.world);
    }

    /// Plays one tick, unless the match is over.
    pub fn step(&mut self) {
        if !self.is_over() {
            Phase::ALL.into_iter().for_each(|phase| self.play(phase));
        }
    }

    /// Plays a part of a tick. The phases must come in their order.
    pub fn play(&mut self, phase: Phase) {
        if phase == Phase::Hear {
            self.ant_steps += self.colonies().map(|colony| u64::from(colony.population())).sum::<u64>();
        }
        self.phases[phase as usize].run(&mut self.world);
        if phase == Phase::Fight {
            self.world.resource_mut::<Clock>().played += 1;
            self.world.clear_trackers();
            self.ants.update_archetypes(&self.world);
        }
    }

    fn colony_mut(&mut self, index: usize) -> Mut<'_, Colony> {
        self.world.get_mut(self.anthills[index]).expect("an anthill keeps its colony")
    }
}

fn schedule(systems: ScheduleConfigs<ScheduleSystem>) -> Schedule {
    let mut schedule = Schedule::default();
    // Threads are used within systems. An order left open between two would make matches unrepeatable.
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule.set_build_settings(ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..Default::default() });
    schedule.add_systems(systems);
    schedule
}
