//! Two scripted queens against each strength of rivals, on `frontier`. A script knows only what has come out of the fog.

use std::cmp::Reverse;
use std::ops::Range;

use super::*;
use crate::basics::grid::Cell;
use crate::basics::limits::TICKS_PER_SECOND;
use crate::battle::{Caste, Flag, Flags, Hatchery, Intervention, Match, Order, QueenCommand};
use crate::challenge::measure::SEAT;
use crate::map::Resource::{self, Food, Points};
use crate::play::presets::FRONTIER;
use crate::watch::tracking::{Heap, IncidentKind, Traces};

/// A heap with fewer units than this is spent.
const LEAST_UNITS: u64 = 150;

/// What is left of a heap that the colony has found.
#[derive(Clone, Copy)]
struct Found {
    middle: Cell,
    units: u64,
    steps_from_home: u32,
}

/// What the window would show the queen.
struct View<'a> {
    game: &'a Match,
    traces: &'a Traces,
    heaps: &'a [Heap],
}

impl View<'_> {
    fn second(&self) -> u32 {
        self.game.tick() / TICKS_PER_SECOND
    }

    fn nest(&self) -> Cell {
        self.game.colony(SEAT).nest
    }

    fn shows(&self, cell: Cell) -> bool {
        self.traces.heatmaps.explored().by(SEAT, cell)
    }

    fn heaps_of(&self, resource: Resource) -> Vec<Found> {
        let board = self.game.board();
        let mut found = Vec::new();
        for heap in self.heaps.iter().filter(|heap| heap.resource == resource) {
            let units = heap.units(board);
            if units >= LEAST_UNITS && heap.cells().any(|cell| self.shows(cell)) {
                let middle = middle_of(&Vec::from_iter(heap.cells().filter(|&cell| board.units(cell, resource) > 0)));
                found.push(Found { middle, units, steps_from_home: middle.steps_to(self.nest()) });
            }
        }
        found
    }

    fn nearest(&self, resource: Resource) -> Option<Found> {
        self.heaps_of(resource).into_iter().min_by_key(|heap| heap.steps_from_home)
    }

    /// A heap is worth more the richer and the nearer it is, and the fewer enemy commanders stand on the way.
    fn worth(&self, heap: &Found) -> u64 {
        let (east, south) = heap.middle.offset_to(self.nest());
        let on_the_way = heap.middle.shifted((east / 3, south / 3));
        let enemies = self.game.officers().filter(|ant| ant.colony() != SEAT && self.shows(ant.cell));
        let in_the_way = enemies.filter(|ant| ant.cell.within(40, on_the_way)).count() as u32;
        heap.units.min(8000) * 1000 / u64::from(heap.steps_from_home + 20 + in_the_way * 3 / 2)
    }

    /// Where the colony's workers have died most in the last four seconds, if several have.
    fn worst_losses(&self) -> Option<Cell> {
        let fresh = self.traces.recent.incidents().take_while(|incident| incident.tick + 80 > self.game.tick());
        let own = fresh.filter(|incident| incident.colony == SEAT);
        let deaths = own.filter(|incident| matches!(incident.kind, IncidentKind::Death { caste: Caste::Worker, .. }));
        let cells = Vec::from_iter(deaths.map(|death| death.cell));
        let deaths_near = |cell: Cell| cells.iter().filter(|other| other.within(24, cell)).count();
        cells.iter().copied().max_by_key(|&cell| deaths_near(cell)).filter(|&worst| deaths_near(worst) >= 6)
    }

    fn flag(&self, flag: Flag, cell: Option<Cell>) -> QueenCommand {
        QueenCommand::Flag(flag, cell.map(|cell| Cell::default().shifted(self.nest().offset_to(cell))))
    }
}

/// The one of `cells` that is nearest to their mean.
fn middle_of(cells: &[Cell]) -> Cell {
    let count = cells.len() as i32;
    let mean_x = cells.iter().map(|cell| i32::from(cell.x)).sum::<i32>() / count;
    let mean_y = cells.iter().map(|cell| i32::from(cell.y)).sum::<i32>() / count;
    let mean = Cell::new(mean_x, mean_y);
    cells.iter().copied().min_by_key(|cell| (cell.distance_squared(mean), cell.key())).unwrap()
}

/// A player, who is asked once a second what she does.
trait Script: Default {
    fn act(&mut self, view: &View) -> Vec<QueenCommand>;
}

/// Three clicks and four keys: the leaves, the near heap, the big heap, and home. Its times are the best that were found.
#[derive(Default)]
struct Recipe {
    clicks: u32,
}

impl Script for Recipe {
    fn act(&mut self, view: &View) -> Vec<QueenCommand> {
        let (heap, order) = match (self.clicks, view.second()) {
            (_, 113) => return vec![QueenCommand::Order(Order::Home)],
            (0, _) => (view.nearest(Food), Order::Food),
            (1, 20..) => (view.nearest(Points), Order::Gather),
            (2, 35..) => (view.heaps_of(Points).into_iter().max_by_key(|heap| heap.units), Order::Points),
            _ => return Vec::new(),
        };
        let Some(heap) = heap else { return Vec::new() };
        self.clicks += 1;
        vec![view.flag(Flag::Forage, Some(heap.middle)), QueenCommand::Order(order)]
    }
}

/// Every three seconds she moves the forage flag to a heap that is still worth it, and the war flag to where her workers die.
#[derive(Default)]
struct Attentive;

impl Script for Attentive {
    fn act(&mut self, view: &View) -> Vec<QueenCommand> {
        let second = view.second();
        if second >= 115 {
            return vec![QueenCommand::Order(Order::Home)];
        }
        if !second.is_multiple_of(3) {
            return Vec::new();
        }
        let order = match second {
            ..14 => Order::Food,
            14..70 => Order::Gather,
            _ => Order::Points,
        };
        let hatchery = if second < 15 { Hatchery::USUAL } else { Hatchery { commanders: 28, reserve: 0 } };
        let mut commands = vec![
            QueenCommand::Order(order),
            QueenCommand::Hatchery(hatchery),
            view.flag(Flag::War, view.worst_losses()),
        ];
        if let Some(heap) = Self::next_heap(view) {
            commands.push(view.flag(Flag::Forage, Some(heap.middle)));
        }
        commands
    }
}

impl Attentive {
    /// The two best heaps take turns. While the colony grows, the leaves get every other turn.
    fn next_heap(view: &View) -> Option<Found> {
        let second = view.second();
        let is_even_turn = second.is_multiple_of(6);
        let wants_leaves = second < 14 || (second < 55 && is_even_turn);
        if wants_leaves && let Some(leaves) = view.nearest(Food) {
            return Some(leaves);
        }
        let mut heaps = view.heaps_of(Points);
        heaps.sort_by_key(|heap| Reverse(view.worth(heap)));
        heaps.truncate(2);
        if is_even_turn { heaps.first().copied() } else { heaps.last().copied() }
    }
}

/// By how many points the script ends ahead of the better rival.
fn lead<S: Script>(rivals: &Rivals, seed: u64) -> i64 {
    let roster = Roster::default();
    let setup = rivals.seated_in(&Setup::of_preset(FRONTIER, seed, &roster), SEAT, &roster).unwrap();
    assert!(rivals.are_seated_in(&setup, SEAT));
    let mut game = setup.start(&setup.map().unwrap()).unwrap();
    let heaps = Vec::from_iter(Resource::ALL.into_iter().flat_map(|resource| Heap::all(game.board(), resource)));
    let mut traces = Traces::new(&game);
    let mut script = S::default();
    let mut commands = QueenCommand::crowning(Flags::default()).to_vec();
    while !game.is_over() {
        for command in commands.drain(..) {
            game.intervene(&Intervention::Colony { colony: SEAT, command }).unwrap();
        }
        game.step();
        traces.record(&game);
        if game.tick().is_multiple_of(TICKS_PER_SECOND) {
            commands = script.act(&View { game: &game, traces: &traces, heaps: &heaps });
        }
    }
    let scores = Vec::from_iter(game.colonies().map(|colony| colony.score as i64));
    scores[SEAT] - scores[1].max(scores[2])
}

#[derive(Debug)]
struct Record {
    wins: usize,
    mean_lead: i64,
}

fn record<S: Script>(rivals: &Rivals, seeds: Range<u64>) -> Record {
    let leads = Vec::from_iter(seeds.map(|seed| lead::<S>(rivals, seed)));
    let wins = leads.iter().filter(|&&lead| lead > 0).count();
    Record { wins, mean_lead: leads.iter().sum::<i64>() / leads.len() as i64 }
}

#[test]
fn the_recipe_loses_seven_maps_in_ten_against_hard_rivals() {
    let recipe = record::<Recipe>(&Rivals::HARD, 201..211);
    assert!(recipe.wins <= 3, "{recipe:?}");
}

#[test]
fn an_attentive_queen_can_beat_hard_rivals() {
    assert!((201..211).filter(|&seed| lead::<Attentive>(&Rivals::HARD, seed) > 0).nth(2).is_some());
}

#[test]
fn fair_rivals_keep_far_closer_than_easy_ones() {
    let [easy, fair] = [Rivals::EASY, Rivals::FAIR].map(|rivals| record::<Recipe>(&rivals, 201..204));
    assert!(fair.mean_lead * 2 < easy.mean_lead, "{fair:?} {easy:?}");
}

#[test]
#[ignore = "plays 240 matches, and prints the table of docs/queen.md"]
fn each_strength_is_harder_than_the_last_for_both_scripts() {
    let mut leads_before = [i64::MAX; 2];
    for rivals in [Rivals::EASY, Rivals::FAIR, Rivals::HARD] {
        let recipe = record::<Recipe>(&rivals, 201..241);
        let attentive = record::<Attentive>(&rivals, 201..241);
        println!("{}: the recipe {recipe:?}, the attentive queen {attentive:?}", rivals.name);
        assert!(recipe.mean_lead < leads_before[0] && attentive.mean_lead < leads_before[1]);
        leads_before = [recipe.mean_lead, attentive.mean_lead];
    }
}
