//! Tests of the rules, and a kit for building the small boards that they are played on.
//!
//! A [`Plan`] describes a board, and starts a [`Scene`]: a match whose ants do as the test says.

mod actions;
pub mod audit;
mod fights;
mod flags;
mod interventions;
mod orders;
mod pheromone;
mod properties;
mod senses;
mod trails;

use std::ops::Deref;

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemState;

use super::phases::hearing::Shout;
use super::players::controller::Controllers;
use super::players::senses::Surroundings;
use super::state::log::{Breach, Fault};
use super::*;
use crate::basics::grid::Direction::{East, North, South, West};
use crate::basics::grid::{Cell, Direction};
use crate::brains::{BrainSpec, Roster};
use crate::map::Resource::{Food, Points};
use crate::map::{Map, Stock};
use crate::platform::ThreadPool;
use crate::settings::{Setting, Settings};
use Action::{Drop, Hatch, Heal, MarkAndMove, Move, Take, Wait};

pub type Xy = (i32, i32);

/// The anthills of a new [`Plan`].
pub const NESTS: [Xy; 3] = [(2, 2), (12, 2), (22, 2)];
/// Open ground, well away from every mound.
pub const FIELD: Xy = (20, 20);

pub fn at((x, y): Xy) -> Cell {
    Cell::new(x, y)
}

/// The default settings, changed by `KEY=VALUE`s with spaces between them.
pub fn settings(assignments: &str) -> Settings {
    let mut settings = Settings::default();
    for assignment in assignments.split_whitespace() {
        settings.assign(assignment).unwrap();
    }
    settings
}

/// A seat for a built-in brain, as `--brain` names it.
pub fn seat(spec: &str) -> Seat {
    BrainSpec::parse(spec, &Roster::default()).unwrap().seat(0, 0, &Default::default()).unwrap()
}

pub fn seat_for(brain: impl Brain) -> Seat {
    Seat { controller: std::sync::Arc::new(BuiltIn(brain)), ..puppets() }
}

/// A seat whose ants wait unless [`Scene::play`] tells them otherwise.
pub fn puppets() -> Seat {
    Seat::idle("puppets")
}

/// A match on a generated map. A short list of seats repeats.
pub fn generated(settings: &Settings, seed: u64, seats: &[Seat], threads: ThreadPool) -> Match {
    let map = Map::generate(settings, seed);
    let seats: Vec<Seat> = seats.iter().cycle().take(map.nests.len()).cloned().collect();
    Match::new(settings, seed, &map, &seats, threads)
}

/// Asserts that over many seeds each of `N` results comes up about as often as its `weights` says.
#[track_caller]
pub fn assert_odds<const N: usize>(weights: [u32; N], result: impl Fn(u64) -> usize) {
    const SEEDS: u32 = 300;
    let mut counts = [0_u32; N];
    for seed in 0..SEEDS {
        counts[result(seed.into())] += 1;
    }
    for (count, weight) in counts.into_iter().zip(weights) {
        let share = f64::from(weight) / f64::from(weights.iter().sum::<u32>());
        let deviation = (f64::from(SEEDS) * share * (1.0 - share)).sqrt();
        let expected = f64::from(SEEDS) * share;
        assert!((f64::from(count) - expected).abs() <= 4.0 * deviation, "{counts:?} for {weights:?}");
    }
}

/// At first a bare board of 80 by 48 cells, with three lone queens on mounds of radius 1.
pub struct Plan {
    settings: Settings,
    seed: u64,
    map: Map,
    first_seat: Seat,
}

impl Plan {
    /// Takes `KEY=VALUE`s, as [`settings`] does.
    pub fn new(assignments: &str) -> Self {
        let usual = "map.width=80 map.height=48 map.mound_radius=1 colony.workers=0 colony.commanders=0";
        let settings = settings(&format!("{usual} {assignments}"));
        Self { map: Map::bare(settings.size()), settings, seed: 1, first_seat: puppets() }.nests(&NESTS)
    }

    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    pub fn nests(mut self, nests: &[Xy]) -> Self {
        self.map.nests = nests.iter().copied().map(at).collect();
        self
    }

    pub fn rock(mut self, places: impl IntoIterator<Item = Xy>) -> Self {
        for place in places {
            self.map.rock[at(place)] = true;
        }
        self
    }

    pub fn stock(mut self, place: Xy, stock: Stock) -> Self {
        self.map.stock[at(place)] = stock;
        self
    }

    /// Who plays colony 0. The others are always puppets.
    pub fn brain(self, first_seat: Seat) -> Self {
        Self { first_seat, ..self }
    }

    pub fn start(self) -> Scene {
        let mut seats = vec![puppets(); self.map.nests.len()];
        seats[0] = self.first_seat;
        Scene(Match::new(&self.settings, self.seed, &self.map, &seats, ThreadPool::default()))
    }
}

pub struct Scene(pub Match);

impl Deref for Scene {
    type Target = Match;

    fn deref(&self) -> &Match {
        &self.0
    }
}

pub fn queen(colony: usize) -> AntId {
    AntId::new(colony, 0)
}

impl Scene {
    /// The ant has no trail, so one that is to walk home must be put in its anthill.
    pub fn put(&mut self, colony: usize, caste: Caste, place: Xy) -> AntId {
        let tick = self.tick();
        let ant = Ant { cell: at(place), ..self.0.colony_mut(colony).enrol(caste, tick) };
        Controllers::spawn(&mut self.0.world, colony, &[ant]);
        self.recount();
        ant.id()
    }

    pub fn worker(&mut self, colony: usize, place: Xy) -> AntId {
        self.put(colony, Caste::Worker, place)
    }

    pub fn laden_worker(&mut self, colony: usize, place: Xy, load: [u8; 2]) -> AntId {
        let worker = self.worker(colony, place);
        self.edit(worker, |ant| ant.load = load);
        worker
    }

    pub fn commander(&mut self, colony: usize, place: Xy) -> AntId {
        self.put(colony, Caste::Commander, place)
    }

    pub fn edit(&mut self, id: AntId, change: impl FnOnce(&mut Ant)) {
        let entity = self.entity_of(id).unwrap();
        change(&mut self.0.world.get_mut::<Ant>(entity).unwrap());
        self.recount();
    }

    pub fn feed(&mut self, colony: usize, food: u64) {
        self.0.colony_mut(colony).food += food;
    }

    pub fn ant(&self, id: AntId) -> Ant {
        *self.details(id).expect("the ant is alive").ant
    }

    pub fn is_alive(&self, id: AntId) -> bool {
        self.details(id).is_some()
    }

    pub fn place(&self, id: AntId) -> Xy {
        self.ant(id).cell.xy()
    }

    pub fn order_of(&self, id: AntId) -> Order {
        self.ant(id).call.order()
    }

    pub fn stock(&self, place: Xy) -> Stock {
        self.board().stock(at(place))
    }

    pub fn marks(&self, colony: usize, place: Xy) -> u32 {
        self.pheromone(colony).count(at(place), self.tick())
    }

    pub fn faults(&self) -> u64 {
        self.colonies().map(|colony| colony.faults).sum()
    }

    /// Plays one tick, on which the puppets that aren't named wait.
    pub fn play<D: Into<Decision> + Copy>(&mut self, decisions: &[(AntId, D)]) {
        if self.is_over() {
            return;
        }
        let decision_of = |ant: &Ant| match decisions.iter().find(|(id, _)| *id == ant.id()) {
            Some(&(_, decision)) => decision.into(),
            None => Decision::default(),
        };
        self.0.play(Phase::Hear);
        self.0.take_answers();
        let colonies = self.colonies().len();
        for colony in 0..colonies {
            self.turn(colony).set_choices(|ant, _| decision_of(ant));
        }
        self.0.phases[Phase::Decide as usize].run(&mut self.0.world);
        self.0.play(Phase::Act);
        self.0.play(Phase::Fight);
    }

    pub fn wait(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.play::<Action>(&[]);
        }
    }

    /// Plays until `done`, and says whether that came within `ticks`.
    pub fn wait_until(&mut self, ticks: u32, done: impl Fn(&Self) -> bool) -> bool {
        for _ in 0..ticks {
            self.wait(1);
            if done(self) {
                return true;
            }
        }
        false
    }

    /// One tick for each of the letters N, E, S and W.
    pub fn walk(&mut self, id: AntId, steps: &str) {
        for letter in steps.chars() {
            self.play(&[(id, Move(Direction::ALL["NESW".find(letter).unwrap()]))]);
        }
    }

    /// What the ant will sense when it next decides. The calls on their way arrive early for it.
    pub fn sense<R>(&mut self, id: AntId, read: impl FnOnce(&Senses) -> R) -> R {
        self.0.phases[Phase::Hear as usize].run(&mut self.0.world);
        let mut state = SystemState::<Surroundings>::new(&mut self.0.world);
        let surroundings = state.get(&self.0.world).unwrap();
        let views = surroundings.views();
        let details = self.details(id).unwrap();
        read(&views[id.colony()].senses(details.ant, details.trail))
    }

    /// Changes a setting as the player would.
    pub fn set(&mut self, key: &str, text: &str) {
        let value = Setting::named(key).unwrap().kind.parse(text).unwrap();
        self.0.intervene(&Intervention::Set { key: key.into(), value }).unwrap();
    }

    pub fn paint(&mut self, brush: Brush, centre: Xy, radius: u32) {
        self.0.intervene(&Intervention::Paint { brush, centre: at(centre), radius }).unwrap();
    }

    pub fn command(&mut self, colony: usize, command: QueenCommand) {
        self.0.intervene(&Intervention::Colony { colony, command }).unwrap();
    }

    /// Makes the player queen, with this order.
    pub fn order(&mut self, colony: usize, order: Order) {
        self.command(colony, QueenCommand::TakeQueen);
        self.command(colony, QueenCommand::Order(order));
    }

    pub fn turn(&mut self, colony: usize) -> Turn<'_> {
        self.0.turn(colony)
    }

    /// Makes it as if the last tick had ended with the ants as they are now.
    fn recount(&mut self) {
        self.0.world.resource_mut::<Messages<Shout>>().clear();
        self.0.recount();
    }
}
