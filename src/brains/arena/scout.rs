//! A commander that looks for heaps, and keeps watch on one so that the queen knows how long it lasts.

use std::ops::RangeInclusive;

use super::doctrine::Doctrine;
use super::habits::{HEAP_CELLS, is_heap};
use super::walker::{Drift, Walker};
use crate::basics::chance::Chance;
use crate::basics::grid::{Cell, Direction};
use crate::battle::{Action, Flag, Order, Patch, Senses};
use crate::brains::common::{Bearing, HOME};
use crate::brains::dials::Dials;
use crate::map::Resource;
use crate::settings::Reports;

/// How far from home it begins to circle: while the queen knows of no heap, and later.
const FIRST_CIRCLES: RangeInclusive<i32> = 22..=48;
const LATER_CIRCLES: RangeInclusive<i32> = 55..=165;
/// A circle that has grown wider than the first of these starts again at the second.
const WIDEST_CIRCLE: i32 = 180;
const CIRCLE_AFTER_THE_WIDEST: i32 = 110;
/// A heap at most so far inside its circle counts as lying on it.
const CIRCLE_WIDTH_CELLS: i32 = 25;
/// The chances in percent that it stays at a heap: one that workers already mark, and one that it passes on
/// its way out.
const STAYS_AT_MARKED: u32 = 30;
const STAYS_IN_PASSING: u32 = 15;
/// A call older than this has not come up a whole chain, so the scout turns back before it is out of earshot.
const STALE_CALL_TICKS: u32 = 6;
/// A new leg gets so many ticks to bring the scout back within earshot.
const GRACE_TICKS: u16 = 10;
/// After so many ticks a leg is given up.
const LEG_TICKS: u16 = 200;
/// The length of each straight part of its circle.
const LEG_CELLS: i32 = 30;
/// The ticks that it looks round for the rest of a heap that has been eaten from under it.
const LOOKING_TICKS: u16 = 25;

#[derive(Default)]
pub struct Scout {
    /// The end of the present leg, and the radius of its circle.
    goal: Cell,
    radius: i32,
    is_clockwise: bool,
    /// The last heap that it has come upon.
    heap: Option<Cell>,
    is_watching: bool,
    /// While it watches, the ticks since it stood on the heap. While it searches, those on this leg.
    ticks: u16,
}

impl Scout {
    /// Whether a commander that has just hatched becomes one. While the queen has no forage flag, all do.
    pub fn is_wanted(doctrine: &Doctrine, dials: &Dials, senses: &Senses, chance: &mut Chance) -> bool {
        let rules = senses.rules();
        if !rules.flags || rules.reports != Reports::Sightings || dials.flags == 0 || dials.explore == 0 {
            return false;
        }
        let is_first = senses.flag(Flag::Forage).is_none();
        is_first || chance.percent(dials.explore * doctrine.scouting / 100)
    }

    pub fn setting_out(walker: &Walker, chance: &mut Chance) -> Self {
        let is_first = walker.order() != Order::Points && walker.flag(Flag::Forage).is_none();
        let radii = if is_first { FIRST_CIRCLES } else { LATER_CIRCLES };
        let radius = chance.between(*radii.start(), *radii.end());
        let goal = HOME.shifted(Bearing::random(chance).reach(radius));
        Self { goal, radius, is_clockwise: chance.percent(50), ..Self::default() }
    }

    pub fn doing(&self) -> &'static str {
        if self.is_watching { "watching a heap for the queen" } else { "looking for heaps" }
    }

    pub fn go_on(&mut self, walker: &mut Walker, senses: &Senses, chance: &mut Chance) -> Action {
        self.ticks = self.ticks.saturating_add(1);
        let is_on_heap = senses.any_units() && Resource::ALL.into_iter().any(|resource| is_heap(senses, resource));
        if is_on_heap && !self.is_watching && !self.knows_heap_at(walker.place()) {
            self.heap = Some(walker.place());
            self.is_watching = self.decides_to_stay(walker.place(), senses, chance);
            self.ticks = 0;
        }
        if !self.is_watching {
            self.search(walker, senses, chance)
        } else if is_on_heap {
            self.watch(walker, senses)
        } else {
            self.look_for_rest_of_heap(walker, senses, chance)
        }
    }

    fn knows_heap_at(&self, place: Cell) -> bool {
        self.heap.is_some_and(|heap| heap.within(HEAP_CELLS, place))
    }

    /// A scout mostly passes a heap on its way out, as the scouts who circle there will watch it.
    fn decides_to_stay(&self, place: Cell, senses: &Senses, chance: &mut Chance) -> bool {
        let inner_radius = (self.radius - CIRCLE_WIDTH_CELLS).max(0) as u32;
        let is_on_circle = !place.within(inner_radius, HOME);
        let is_unmarked = senses.marks_beside(1).is_none();
        if is_on_circle && (is_unmarked || chance.percent(STAYS_AT_MARKED)) {
            return true;
        }
        chance.percent(STAYS_IN_PASSING)
    }

    /// Keeps to the richest cell in reach, which lasts longest.
    fn watch(&mut self, walker: &mut Walker, senses: &Senses) -> Action {
        self.ticks = 0;
        let riches = |patch: Patch| patch.units(Resource::Food) + patch.units(Resource::Points);
        let open_ways = Direction::ALL.into_iter().filter(|&way| !senses.beside(way).is_blocked());
        match open_ways.max_by_key(|&way| riches(senses.beside(way))) {
            Some(way) if riches(senses.beside(way)) > riches(senses.here()) => walker.step(way),
            _ => Action::Wait,
        }
    }

    fn look_for_rest_of_heap(&mut self, walker: &mut Walker, senses: &Senses, chance: &mut Chance) -> Action {
        // A heap is eaten away from the near side, so what is left of it lies farther out.
        if self.ticks == 1 {
            walker.head(walker.outwards().veered(5, chance));
        }
        self.is_watching = self.ticks < LOOKING_TICKS;
        self.heap = None;
        walker.wander(Drift::COMBING, senses, chance)
    }

    /// Circles the anthill, ever wider while the queen can hear it, and closer in when she can't.
    fn search(&mut self, walker: &mut Walker, senses: &Senses, chance: &mut Chance) -> Action {
        let has_lost_touch = senses.call_age().is_none_or(|age| age > STALE_CALL_TICKS) && self.ticks > GRACE_TICKS;
        if !has_lost_touch
            && self.ticks < LEG_TICKS
            && let Some(action) = walker.explore(self.goal, senses, chance)
        {
            return action;
        }
        let cells_from_home = walker.place().distance_squared(HOME).isqrt() as i32;
        let closer_in = cells_from_home - LEG_CELLS / 2;
        if has_lost_touch {
            self.begin_leg(closer_in, walker);
        } else if walker.place() == self.goal {
            // With no flag up, the queen needs any heap at all, however far.
            let has_flag = walker.flag(Flag::Forage).is_some();
            let widening = if has_flag { chance.between(-4, 10) } else { chance.between(5, 25) };
            self.begin_leg(self.radius + widening, walker);
        } else {
            // Rock or the edge is in the way, so the scout turns round.
            self.is_clockwise = !self.is_clockwise;
            self.begin_leg(closer_in, walker);
        }
        Action::Wait
    }

    fn begin_leg(&mut self, radius: i32, walker: &mut Walker) {
        self.radius = if radius > WIDEST_CIRCLE { CIRCLE_AFTER_THE_WIDEST } else { radius.max(*FIRST_CIRCLES.start()) };
        // A point of the compass, a 32nd of a circle, is about a fifth of its radius.
        let points = (5 * LEG_CELLS / self.radius).clamp(1, 4);
        let bearing = walker.outwards().turned(if self.is_clockwise { points } else { -points });
        self.goal = HOME.shifted(bearing.reach(self.radius));
        self.ticks = 0;
        walker.forget_detour();
    }
}
