//! A commander that looks for heaps, and keeps watch on one so that the queen knows how long it lasts.

use super::doctrine::Doctrine;
use super::habits::{HEAP_CELLS, is_heap};
use super::walker::Walker;
use crate::basics::chance::Chance;
use crate::basics::grid::{Cell, Direction};
use crate::battle::{Action, Flag, Order, Patch, Senses};
use crate::brains::dials::Dials;
use crate::brains::skills::{Bearing, HOME};
use crate::map::Resource;
use crate::settings::Reports;

/// How far from home it begins to circle: while the queen knows of no heap, and later.
const FIRST_CIRCLES: [i32; 2] = [22, 48];
const LATER_CIRCLES: [i32; 2] = [55, 165];
/// A circle that has grown wider than the first of these starts again at the second.
const WIDEST_CIRCLE: i32 = 180;
const CIRCLE_AFTER_THE_WIDEST: i32 = 110;
/// The chances in percent that it stays at a heap: one that workers already mark, and one that it passes on its way out.
const STAYS_AT_MARKED: u32 = 30;
const STAYS_IN_PASSING: u32 = 15;
/// A call older than this has not come up a whole chain, so the scout turns back before it is out of earshot.
const STALE_CALL_TICKS: u32 = 6;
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
        let [least, most] = if is_first { FIRST_CIRCLES } else { LATER_CIRCLES };
        let radius = chance.between(least, most);
        let goal = HOME.shifted(Bearing::random(chance).reach(radius));
        Self { goal, radius, is_clockwise: chance.percent(50), ..Self::default() }
    }

    pub fn doing(&self) -> &'static str {
        if self.is_watching { "watching a heap for the queen" } else { "looking for heaps" }
    }

    pub fn go_on(&mut self, walker: &mut Walker, senses: &Senses, chance: &mut Chance) -> Action {
        self.ticks = self.ticks.saturating_add(1);
        let is_on_heap = senses.any_units() && Resource::ALL.into_iter().any(|kind| is_heap(senses, kind));
        if is_on_heap && self.heap.is_none_or(|known| !known.within(HEAP_CELLS, walker.place())) && !self.is_watching {
            self.heap = Some(walker.place());
            // A heap on its way out is watched by those who circle there.
            let is_on_circle = !walker.place().within((self.radius - 25).max(0) as u32, HOME);
            let is_new = senses.marks_beside(1).is_none();
            self.is_watching =
                is_on_circle && (is_new || chance.percent(STAYS_AT_MARKED)) || chance.percent(STAYS_IN_PASSING);
            self.ticks = 0;
        }
        if self.is_watching {
            self.watch(is_on_heap, walker, senses, chance)
        } else {
            self.search(walker, senses, chance)
        }
    }

    /// Keeps to the richest cell in reach, which lasts longest.
    fn watch(&mut self, is_on_heap: bool, walker: &mut Walker, senses: &Senses, chance: &mut Chance) -> Action {
        if !is_on_heap {
            if self.ticks == 1 {
                walker.head(Bearing::of(walker.place()).turned(chance.between(-5, 5)));
            }
            self.is_watching = self.ticks < LOOKING_TICKS;
            self.heap = None;
            return walker.wander(8, senses, chance);
        }
        self.ticks = 0;
        let riches = |patch: Patch| patch.units(Resource::Food) + patch.units(Resource::Points);
        let open = Direction::ALL.into_iter().filter(|&way| !senses.beside(way).is_blocked());
        match open.max_by_key(|&way| riches(senses.beside(way))) {
            Some(way) if riches(senses.beside(way)) > riches(senses.here()) => walker.step(way),
            _ => Action::Wait,
        }
    }

    /// Circles the anthill, ever wider while the queen can hear it, and closer in when she can't.
    fn search(&mut self, walker: &mut Walker, senses: &Senses, chance: &mut Chance) -> Action {
        let has_lost_touch = senses.call_age().is_none_or(|age| age > STALE_CALL_TICKS) && self.ticks > 10;
        if !has_lost_touch
            && self.ticks < LEG_TICKS
            && let Some(action) = walker.explore(self.goal, senses, chance)
        {
            return action;
        }
        let here = walker.place().distance_squared(HOME).isqrt() as i32;
        self.radius = if has_lost_touch {
            here - LEG_CELLS / 2
        } else if walker.place() == self.goal {
            // With no flag up, the queen needs any heap at all, however far.
            let [least, most] = if walker.flag(Flag::Forage).is_some() { [-4, 10] } else { [5, 25] };
            self.radius + chance.between(least, most)
        } else {
            self.is_clockwise = !self.is_clockwise;
            here - LEG_CELLS / 2
        };
        if self.radius > WIDEST_CIRCLE {
            self.radius = CIRCLE_AFTER_THE_WIDEST;
        }
        self.radius = self.radius.max(FIRST_CIRCLES[0]);
        // A 32nd of a circle is about a fifth of its radius.
        let turn = (5 * LEG_CELLS / self.radius).clamp(1, 4);
        let bearing = Bearing::of(walker.place()).turned(if self.is_clockwise { turn } else { -turn });
        self.goal = HOME.shifted(bearing.reach(self.radius));
        self.ticks = 0;
        walker.forget_detour();
        Action::Wait
    }
}
