//! What workers and commanders share: the call that they heed, and their ways of getting about.

use super::route::Route;
use crate::basics::chance::Chance;
use crate::basics::grid::{Cell, Direction};
use crate::battle::{Action, Flag, Flags, Order, Senses};
use crate::brains::common::{Bearing, HOME, Navigator};
use crate::brains::dials::Dials;

/// A trail is marked up to this count and no further, so it dies soon after its heap.
const FULL_SCENT: u32 = 3;
/// The steps along rock after which a goal is given up.
const PATIENCE: u16 = 150;
const WANDERING_PATIENCE: u16 = 4;
/// No rock runs straight for so many steps, but the edge does.
const STRAIGHT_STEPS: u8 = 9;
/// The cells that a wanderer walks between two changes of heading.
const LEG_CELLS: i32 = 12;
/// The legs that a wanderer tries on one tick before it waits.
const LEG_TRIES: u32 = 3;

/// The most points of the compass by which a wanderer turns after a leg.
#[derive(Clone, Copy)]
pub struct Drift(i32);

impl Drift {
    pub const MARCHING: Self = Self(1);
    pub const SEARCHING: Self = Self(3);
    pub const COMBING: Self = Self(8);
}

/// The side on which an ant has been blocked, and for how many steps in a row.
#[derive(Default)]
struct Wall {
    side: Option<Direction>,
    steps: u8,
}

#[derive(Default)]
pub struct Walker {
    wall: Wall,
    navigator: Navigator,
    route: Route,
    order: Order,
    flags: Flags,
    bearing: Bearing,
    waypoint: Cell,
    /// Whether painted rock lies across its route.
    is_lost: bool,
}

impl Walker {
    #[inline]
    pub fn begin_tick(&mut self, dials: &Dials, senses: &Senses) {
        self.navigator.count_step(senses);
        self.route.arrive(self.place());
        if senses.at_home() {
            self.is_lost = false;
        }
        if dials.relays != 0 || self.hears_queen(senses) {
            self.order = senses.order();
            self.flags = senses.flags();
        }
    }

    fn hears_queen(&self, senses: &Senses) -> bool {
        let rules = senses.rules();
        let is_listening = rules.workers_hear_queen || senses.call_age().is_some();
        let earshot = if is_listening { rules.queen_radius } else { 0 };
        self.place().within(earshot, HOME)
    }

    #[inline]
    pub fn place(&self) -> Cell {
        self.navigator.place()
    }

    #[inline]
    pub fn order(&self) -> Order {
        self.order
    }

    #[inline]
    pub fn flag(&self, flag: Flag) -> Option<Cell> {
        self.flags.get(flag)
    }

    /// The length of its route from home, in steps.
    #[inline]
    pub fn walked(&self) -> u32 {
        self.route.len()
    }

    #[inline]
    pub fn step(&mut self, way: Direction) -> Action {
        self.navigator.step(way)
    }

    pub fn stand(&mut self) -> Action {
        self.navigator.stand();
        Action::Wait
    }

    pub fn forget_detour(&mut self) {
        self.navigator.end_detour();
    }

    /// A step straight for `goal`. `None` once there, or when rock has kept it away for long.
    #[inline]
    pub fn approach(&mut self, goal: Cell, senses: &Senses, chance: &mut Chance) -> Option<Action> {
        self.navigator.approach(goal, PATIENCE, senses, chance)
    }

    /// Like [`approach`](Self::approach), for a guess, which may lie beyond the edge: a straight wall ends it.
    pub fn explore(&mut self, goal: Cell, senses: &Senses, chance: &mut Chance) -> Option<Action> {
        let side = Direction::ALL.into_iter().find(|&way| senses.beside(way).is_blocked());
        let steps = if side.is_some() && side == self.wall.side { self.wall.steps + 1 } else { 0 };
        if steps == STRAIGHT_STEPS {
            self.wall = Wall { side, steps: 0 };
            return None;
        }
        self.wall = Wall { side, steps };
        self.approach(goal, senses, chance)
    }

    /// Like [`approach`](Self::approach), but by the marks where they lead that way, as they have got round the rock.
    #[inline]
    pub fn travel(&mut self, goal: Cell, dials: &Dials, senses: &Senses, chance: &mut Chance) -> Option<Action> {
        if dials.marks != 0
            && !self.navigator.on_detour()
            && let Some(way) = self.marked_way_to(goal, senses, chance)
            && !senses.beside(way).is_blocked()
        {
            return Some(self.step(way));
        }
        self.approach(goal, senses, chance)
    }

    /// A marked neighbour that is nearer to `goal`, drawn by how far the goal lies that way.
    #[inline]
    fn marked_way_to(&self, goal: Cell, senses: &Senses, chance: &mut Chance) -> Option<Direction> {
        let marks = senses.marks_beside(1)?;
        let pulls = extent_each_way(self.place().offset_to(goal));
        let [north, east, south, west] = std::array::from_fn(|way| marks[way] * pulls[way].max(0) as u32);
        // The goal lies to one side on each axis, so at most one of two opposite ways has any weight.
        let across = east + west;
        let along = north + south;
        if across + along == 0 {
            return None;
        }
        let way = if chance.below(across + along) < across {
            if east > 0 { Direction::East } else { Direction::West }
        } else if north > 0 {
            Direction::North
        } else {
            Direction::South
        };
        Some(way)
    }

    /// A step along a trail that leads away from home if it is on one, and otherwise on its own heading.
    #[inline]
    pub fn follow_marks_or_wander(
        &mut self,
        drift: Drift,
        dials: &Dials,
        senses: &Senses,
        chance: &mut Chance,
    ) -> Action {
        if let Some(way) = self.navigator.marked_way_out(senses, chance)
            && dials.marks != 0
        {
            let action = self.step(way);
            self.head(Bearing::of(self.place().step(way)));
            return action;
        }
        self.wander(drift, senses, chance)
    }

    /// A step along a trail, outwards if it can. Where the trail bends back round rock, the ant bends with it.
    #[inline]
    pub fn keep_to_trail(&mut self, senses: &Senses, chance: &mut Chance) -> Option<Action> {
        let marks = senses.marks_beside(FULL_SCENT)?;
        let outward_pulls = extent_each_way(self.place().xy());
        let mut weights = [0; 4];
        // Of the marked ways that lead inwards, this is the one that does so least.
        let mut bend = None;
        for way in Direction::ALL {
            let scent = marks[way as usize];
            let pull = outward_pulls[way as usize];
            if scent == 0 || self.navigator.came_from(way) {
                continue;
            }
            if pull >= 0 {
                weights[way as usize] = scent * (pull as u32 + 2);
            } else if bend.is_none_or(|other: Direction| outward_pulls[other as usize] < pull) {
                bend = Some(way);
            }
        }
        let total = weights.iter().sum();
        let way = if total == 0 { bend? } else { drawn_by_weight(weights, chance.below(total)) };
        if senses.beside(way).is_blocked() { None } else { Some(self.step(way)) }
    }

    /// The heading that leads straight away from home.
    #[inline]
    pub fn outwards(&self) -> Bearing {
        Bearing::of(self.place())
    }

    pub fn head_outwards(&mut self) {
        self.head(self.outwards());
    }

    /// Sets the heading on which it wanders.
    pub fn head(&mut self, bearing: Bearing) {
        self.bearing = bearing;
        self.waypoint = self.place().shifted(bearing.reach(LEG_CELLS));
        self.navigator.end_detour();
    }

    /// Keeps its heading but for some `drift` after each leg, and turns back from rock.
    #[inline]
    pub fn wander(&mut self, drift: Drift, senses: &Senses, chance: &mut Chance) -> Action {
        for _ in 0..LEG_TRIES {
            if let Some(action) = self.navigator.approach(self.waypoint, WANDERING_PATIENCE, senses, chance) {
                return action;
            }
            let bearing = if self.place() == self.waypoint {
                self.bearing.veered(drift.0, chance)
            } else {
                self.bearing.turned(16).veered(7, chance)
            };
            self.head(bearing);
        }
        Action::Wait
    }

    /// The next step home over its own route.
    #[inline]
    pub fn retrace(&mut self, is_marking: bool, senses: &Senses, chance: &mut Chance) -> Action {
        let Some(way) = self.route.step_back() else { return Action::Wait };
        if senses.beside(way).is_blocked() {
            self.is_lost = true;
        }
        if self.is_lost {
            return self.navigator.seek_home(senses, chance);
        }
        let plain = self.step(way);
        if is_marking && senses.here().pheromone() < FULL_SCENT { Action::MarkAndMove(way) } else { plain }
    }
}

/// How far an offset reaches in each of [`Direction::ALL`].
#[inline]
fn extent_each_way((east, south): (i32, i32)) -> [i32; 4] {
    [-south, east, south, -east]
}

/// The way that holds `ticket`, where each of [`Direction::ALL`] holds as many as it weighs.
#[inline]
fn drawn_by_weight([north, east, south, _]: [u32; 4], ticket: u32) -> Direction {
    // Counting the running totals that the ticket has passed gives its way's index without a branch.
    let passed = [north, north + east, north + east + south].map(|tickets| u64::from(tickets <= ticket));
    Direction::from_bits(passed.iter().sum())
}
