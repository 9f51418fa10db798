//! What workers and commanders share: the call that they heed, and their ways of getting about.

use super::route::Route;
use crate::basics::chance::Chance;
use crate::basics::grid::{Cell, Direction};
use crate::battle::{Action, Flag, Flags, Order, Senses};
use crate::brains::dials::Dials;
use crate::brains::skills::{Bearing, HOME, Navigator, marked_way_out};

/// A trail is marked up to this count and no further, so it dies soon after its heap.
pub const FULL_SCENT: u32 = 3;
/// The steps along rock after which a goal is given up.
const PATIENCE: u16 = 150;
const WANDERING_PATIENCE: u16 = 4;
/// No rock runs straight for so many steps, but the edge does.
const STRAIGHT_STEPS: u8 = 9;
const LEG_CELLS: i32 = 12;

#[derive(Default)]
pub struct Walker {
    /// The side on which the way has been blocked, and for how many steps.
    wall: (Option<Direction>, u8),
    navigator: Navigator,
    route: Route,
    order: Order,
    flags: Flags,
    bearing: Bearing,
    waypoint: Cell,
    /// Painted rock lies across its route.
    is_lost: bool,
}

impl Walker {
    #[inline]
    pub fn begin_tick(&mut self, dials: &Dials, senses: &Senses) {
        self.navigator.count_step(senses);
        self.route.arrive(self.place());
        self.is_lost &= !senses.at_home();
        if dials.relays != 0 || self.hears_queen(senses) {
            (self.order, self.flags) = (senses.order(), senses.flags());
        }
    }

    fn hears_queen(&self, senses: &Senses) -> bool {
        let rules = senses.rules();
        let is_listening = rules.workers_hear_queen || senses.call_age().is_some();
        self.place().within(if is_listening { rules.queen_radius } else { 0 }, HOME)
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

    /// The steps that it has come.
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
        let wall = Direction::ALL.into_iter().find(|&way| senses.beside(way).is_blocked());
        let steps = if wall.is_some() && wall == self.wall.0 { self.wall.1 + 1 } else { 0 };
        self.wall = (wall, steps % STRAIGHT_STEPS);
        if steps == STRAIGHT_STEPS { None } else { self.approach(goal, senses, chance) }
    }

    /// Like [`approach`](Self::approach), but by the marks where they lead that way, as they have got round the rock.
    #[inline]
    pub fn travel(&mut self, goal: Cell, dials: &Dials, senses: &Senses, chance: &mut Chance) -> Option<Action> {
        if dials.marks != 0
            && !self.navigator.on_detour()
            && let Some(marks) = senses.marks_beside(1)
        {
            let (east, south) = self.place().offset_to(goal);
            let pulls = [-south, east, south, -east];
            let weights: [u32; 4] = std::array::from_fn(|way| marks[way] * pulls[way].max(0) as u32);
            let (across, along) = (weights[1] + weights[3], weights[0] + weights[2]);
            if across + along > 0 {
                let ways = if chance.below(across + along) < across { [1, 3] } else { [0, 2] };
                let way = Direction::ALL[ways[usize::from(weights[ways[0]] == 0)]];
                if !senses.beside(way).is_blocked() {
                    return Some(self.step(way));
                }
            }
        }
        self.approach(goal, senses, chance)
    }

    /// A step along a trail that leads away from home, if it is on one.
    #[inline]
    pub fn follow_marks(&mut self, dials: &Dials, senses: &Senses, chance: &mut Chance) -> Option<Action> {
        let way = marked_way_out(&self.navigator, senses, chance).filter(|_| dials.marks != 0)?;
        let action = self.step(way);
        self.head(Bearing::of(self.place().step(way)));
        Some(action)
    }

    /// A step along a trail, outwards if it can. Where the trail bends back round rock, she bends with it.
    #[inline]
    pub fn keep_to_trail(&mut self, senses: &Senses, chance: &mut Chance) -> Option<Action> {
        let marks = senses.marks_beside(FULL_SCENT)?;
        let (east, south) = self.place().xy();
        let outwards = [-south, east, south, -east];
        let mut weights = [0; 4];
        let mut bend = None;
        for way in Direction::ALL {
            let (scent, pull) = (marks[way as usize], outwards[way as usize]);
            if scent == 0 || self.navigator.came_from(way) {
                continue;
            }
            if pull >= 0 {
                weights[way as usize] = scent * (pull as u32 + 2);
            } else if bend.is_none_or(|other: Direction| outwards[other as usize] < pull) {
                bend = Some(way);
            }
        }
        let way = match weights.iter().sum() {
            0 => bend?,
            total => drawn_by_weight(weights, chance.below(total)),
        };
        if senses.beside(way).is_blocked() { None } else { Some(self.step(way)) }
    }

    pub fn head(&mut self, bearing: Bearing) {
        self.bearing = bearing;
        self.waypoint = self.place().shifted(bearing.reach(LEG_CELLS));
        self.navigator.end_detour();
    }

    /// Keeps its heading but for `drift` 32nds of a turn after each leg, and turns back from rock.
    #[inline]
    pub fn wander(&mut self, drift: i32, senses: &Senses, chance: &mut Chance) -> Action {
        for _ in 0..3 {
            if let Some(action) = self.navigator.approach(self.waypoint, WANDERING_PATIENCE, senses, chance) {
                return action;
            }
            let (least, most) = if self.place() == self.waypoint { (-drift, drift) } else { (9, 23) };
            self.head(self.bearing.turned(chance.between(least, most)));
        }
        Action::Wait
    }

    /// The next step home over its own route.
    #[inline]
    pub fn retrace(&mut self, marking: bool, senses: &Senses, chance: &mut Chance) -> Action {
        let Some(way) = self.route.step_back() else { return Action::Wait };
        self.is_lost |= senses.beside(way).is_blocked();
        if self.is_lost {
            return self.navigator.approach(HOME, 400, senses, chance).unwrap_or_default();
        }
        let plain = self.step(way);
        if marking && senses.here().pheromone() < FULL_SCENT { Action::MarkAndMove(way) } else { plain }
    }
}

/// The way that holds `ticket`, where each of [`Direction::ALL`] holds as many as it weighs.
#[inline]
fn drawn_by_weight([north, east, south, _]: [u32; 4], ticket: u32) -> Direction {
    let passed = [north, north + east, north + east + south].map(|tickets| u64::from(tickets <= ticket));
    Direction::from_bits(passed.iter().sum())
}
