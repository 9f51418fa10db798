//! A match: its world, and the order in which a tick is played.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleConfigs, SingleThreadedExecutor};
use bevy_ecs::system::ScheduleSystem;

use super::indexes::occupancy::Occupancy;
use super::phases::hearing::Shout;
use super::phases::pending::Pending;
use super::phases::{Phase, fight};
use super::players::controller::{Controller, Controllers, Seat};
use super::players::turn::Turn;
use super::state::action::Choice;
use super::state::ant::Ant;
use super::state::board::Board;
use super::state::caste::Caste;
use super::state::clock::{ActiveSettings, Clock, Draw, RulesVersion};
use super::state::colony::{Anthills, Colony};
use super::state::decision::Decision;
use super::state::flags::MovedFlags;
use super::state::log::TickLog;
use super::state::notes::{Notes, Remarks};
use super::state::pheromone::Pheromone;
use super::state::trail::Trail;
use crate::map::Map;
use crate::platform::{Instant, ThreadPool};
use crate::settings::Settings;

pub struct Match {
    pub(super) world: World,
    /// Each phase has a schedule of its own, so that a bot's answer can be awaited between two.
    pub(super) phases: [Schedule; 4],
    pub(super) board: Entity,
    pub(super) anthills: Vec<Entity>,
    pub(super) ants: QueryState<(Entity, &'static Ant, &'static Trail, &'static Choice)>,
    pub(super) ant_steps: u64,
}

impl Match {
    /// Starts a match. There must be a seat for each of the map's anthills.
    pub fn new(settings: &Settings, seed: u64, map: &Map, seats: &[Seat], threads: ThreadPool) -> Self {
        Self::under(RulesVersion::LATEST, settings, seed, map, seats, threads)
    }

    /// Starts a match under some version of the rules, such as the one that a replay was recorded under.
    pub fn under(
        rules: RulesVersion,
        settings: &Settings,
        seed: u64,
        map: &Map,
        seats: &[Seat],
        threads: ThreadPool,
    ) -> Self {
        assert_eq!(seats.len(), map.nests.len(), "one seat for each anthill");
        let clock = Clock { played: 0, seed, rules };
        let board = Board::new(map, settings.mound_radius, &clock.chance(Draw::Mound));
        let anthills = seats.iter().zip(&map.nests).enumerate().map(|(index, (seat, &nest))| {
            let colony = Colony::new(index, seat.label.clone(), nest, seed);
            (colony, Pheromone::new(map.size(), settings.decay_ticks()))
        });
        let controllers = Controllers { by_colony: seats.iter().map(|seat| seat.controller.clone()).collect() };
        let mut game = Self::without_ants(clock, settings.clone(), board, anthills, controllers, threads);
        for colony in 0..seats.len() {
            game.spawn_first_ants(colony, settings);
        }
        game.recount();
        game
    }

    pub(super) fn without_ants(
        clock: Clock,
        settings: Settings,
        board: Board,
        anthills: impl Iterator<Item = (Colony, Pheromone)>,
        controllers: Controllers,
        threads: ThreadPool,
    ) -> Self {
        let mut world = World::new();
        let mut phases = Phase::ALL.map(|phase| schedule(phase.systems()));
        for (colony, controller) in controllers.by_colony.iter().enumerate() {
            controller.clone().join(colony, &mut world, &mut phases[Phase::Decide as usize]);
        }
        let board = world.spawn((Occupancy::new(board.size()), board)).id();
        let anthills: Vec<Entity> = world.spawn_batch(anthills).collect();
        world.insert_resource(Anthills { by_colony: anthills.clone() });
        world.insert_resource(clock);
        world.insert_resource(ActiveSettings(settings));
        world.insert_resource(controllers);
        world.insert_resource(threads);
        world.init_resource::<TickLog>();
        world.init_resource::<Notes>();
        world.init_resource::<Remarks>();
        world.init_resource::<MovedFlags>();
        world.init_resource::<Pending>();
        world.init_resource::<fight::Meetings>();
        world.init_resource::<Messages<Shout>>();
        let ants = world.query();
        Self { world, phases, board, anthills, ants, ant_steps: 0 }
    }

    /// Brings the indexes and the calls up to date, after ants have been placed between two ticks.
    pub(super) fn recount(&mut self) {
        schedule(fight::recount()).run(&mut self.world);
        self.ants.update_archetypes(&self.world);
    }

    /// Plays one tick, unless the match is over. No controller may need to be awaited.
    pub fn step(&mut self) {
        if self.is_over() {
            return;
        }
        for phase in Phase::ALL {
            self.play(phase);
        }
    }

    /// Plays a part of a tick. The phases must come in their order, and Decide only once no controller is
    /// [`unready`](Self::unready).
    pub fn play(&mut self, phase: Phase) {
        if phase == Phase::Decide {
            self.take_answers();
        }
        self.phases[phase as usize].run(&mut self.world);
        match phase {
            Phase::Hear => self.ask_controllers(),
            Phase::Fight => self.end_tick(),
            Phase::Decide | Phase::Act => {}
        }
    }

    /// The first colony whose controller has no answer yet. They are awaited at most until `deadline`.
    pub fn unready(&self, deadline: Instant) -> Option<usize> {
        self.controllers().iter().position(|controller| !controller.is_ready(deadline))
    }

    /// Replaces a colony's controller with one of the same type, such as its brain with other dials.
    pub fn reseat(&mut self, colony: usize, controller: Arc<dyn Controller>) {
        controller.clone().join(colony, &mut self.world, &mut self.phases[Phase::Decide as usize]);
        self.world.resource_mut::<Controllers>().by_colony[colony] = controller;
    }

    pub fn dismiss_controllers(&self) {
        for controller in self.controllers() {
            controller.dismiss();
        }
    }

    pub(super) fn controllers(&self) -> &[Arc<dyn Controller>] {
        &self.world.resource::<Controllers>().by_colony
    }

    fn ask_controllers(&mut self) {
        for colony in 0..self.anthills.len() {
            self.ant_steps += u64::from(self.colony(colony).population());
            if self.colony(colony).error.is_none() {
                let controller = self.controllers()[colony].clone();
                controller.ask(&mut self.turn(colony));
            }
        }
    }

    pub(super) fn take_answers(&mut self) {
        *self.world.resource_mut::<Remarks>() = Remarks::default();
        *self.world.resource_mut::<MovedFlags>() = MovedFlags::default();
        for colony in 0..self.anthills.len() {
            self.take_answer(colony);
        }
    }

    fn take_answer(&mut self, colony: usize) {
        if self.colony(colony).error.is_none() {
            let controller = self.controllers()[colony].clone();
            let Err(error) = controller.answer(&mut self.turn(colony)) else { return };
            self.colony_mut(colony).error = Some(error.clone());
            self.world.resource_mut::<Remarks>().failures.push((colony, error));
        }
        // The controller has failed, now or earlier, so all its ants wait.
        self.turn(colony).set_choices(|_, _| Decision::default());
    }

    fn end_tick(&mut self) {
        self.world.resource_mut::<Clock>().played += 1;
        self.world.clear_trackers();
        self.ants.update_archetypes(&self.world);
    }

    fn spawn_first_ants(&mut self, index: usize, settings: &Settings) {
        let head_counts =
            [(Caste::Queen, 1), (Caste::Commander, settings.commanders), (Caste::Worker, settings.workers)];
        let mut colony = self.colony_mut(index);
        let mut ants = Vec::new();
        for (caste, count) in head_counts {
            for _ in 0..count {
                ants.push(colony.enrol(caste, 0));
            }
        }
        Controllers::spawn(&mut self.world, index, &ants);
    }

    pub(super) fn turn(&mut self, colony: usize) -> Turn<'_> {
        Turn { world: &mut self.world, colony }
    }

    pub(super) fn colony_mut(&mut self, index: usize) -> Mut<'_, Colony> {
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
