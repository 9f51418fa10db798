//! A worker's round where all read flags and every load is reported: to her own find or the forage flag, fill up, home by her own route, unload.

use super::habits::{HEAP_CELLS, chore, is_heap, pick_up, raid, should_heal, sidestep, units_around, way_into_danger};
use super::walker::Walker;
use crate::basics::chance::Chance;
use crate::basics::grid::Cell;
use crate::battle::{Action, Flag, Order, Senses};
use crate::brains::dials::Dials;
use crate::brains::skills::{Bearing, HOME, wants};
use crate::map::Resource;

/// How far she walks on her first search, and at most. Each that fails doubles it.
const RANGES: [u32; 2] = [70, 280];
/// The ticks that she looks round a place that has been picked clean, with nothing and with half a load.
const COMBING_TICKS: [u16; 2] = [45, 12];
/// A scout makes for a place this far out, gives up after so many steps, and leaves nearer finds to others.
const SCOUTING_CELLS: [i32; 2] = [70, 140];
const SCOUTING_STEPS: u32 = 240;
const HOME_GROUND_STEPS: u32 = 45;
/// The chances in percent that she scouts when the queen knows of no heap, and after a search has failed.
const SCOUTS_WITHOUT_FLAG: u32 = 40;
const SCOUTS_AFTER_FAILURE: u32 = 30;
/// With no flag to go by, she drops a find this far away for certain, and a nearer one in proportion.
const DRIFT_STEPS: u32 = 800;
/// She keeps so far from the war flag, unless she is nearly at her heap.
const WAR_CELLS: u32 = 25;
const NEARLY_THERE_STEPS: u32 = 30;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Task {
    Resting,
    /// Pays no heed to marks or flags.
    Scouting,
    Searching,
    Revisiting(Resource),
    Flagged,
    /// Looking round `goal`.
    Combing,
    Raiding,
    Returning,
    /// Returning from a heap, and marking the way.
    Recruiting,
}

pub struct Worker {
    task: Task,
    goal: Cell,
    /// By [`Resource`]: where she last saw a heap of it.
    finds: [Option<Cell>; 2],
    /// What she last brought home, and so goes on with.
    trade: Resource,
    /// A flag that she found nothing at.
    bare: Option<Cell>,
    is_scout: bool,
    is_on_heap: bool,
    failures: u8,
    ticks: u16,
}

impl Worker {
    pub fn new(dials: &Dials, chance: &mut Chance) -> Self {
        Self {
            task: Task::Resting,
            goal: HOME,
            finds: [None; 2],
            trade: Resource::Points,
            bare: None,
            is_scout: chance.percent(dials.explore),
            is_on_heap: false,
            failures: 0,
            ticks: 0,
        }
    }

    pub fn doing(&self) -> &'static str {
        match self.task {
            Task::Resting => "at home",
            Task::Scouting => "scouting on her own",
            Task::Searching => "looking for a trail or a find",
            Task::Revisiting(Resource::Food) => "going back to food that she remembers",
            Task::Revisiting(Resource::Points) => "going back to points that she remembers",
            Task::Flagged => "going to the forage flag",
            Task::Combing => "filling up",
            Task::Raiding => "looking for a fight",
            Task::Returning => "going home",
            Task::Recruiting => "carrying a find home and marking the way",
        }
    }

    #[inline]
    pub fn work(&mut self, dials: &Dials, walker: &mut Walker, senses: &Senses, chance: &mut Chance) -> Action {
        if senses.at_home() {
            if let Some(chore) = chore(dials, walker, senses) {
                self.task = Task::Resting;
                return chore;
            }
            if matches!(self.task, Task::Resting | Task::Returning | Task::Recruiting) {
                walker.head(Bearing::random(chance));
                let lacks_flag = senses.rules().flags && dials.flags != 0 && walker.flag(Flag::Forage).is_none();
                self.is_scout |= lacks_flag && chance.percent(SCOUTS_WITHOUT_FLAG);
                self.plan(walker, chance);
            }
        }
        if !matches!(self.task, Task::Returning | Task::Recruiting) {
            self.review(dials, walker, senses, chance);
        }
        match self.task {
            Task::Returning | Task::Recruiting => {
                let is_marking = self.task == Task::Recruiting && senses.carried(self.trade) > 0;
                let action = walker.retrace(is_marking && wants(walker.order(), self.trade), senses, chance);
                // She won't leave her route, so she lets an enemy pass.
                if way_into_danger(action, senses, chance).is_some() { walker.stand() } else { action }
            }
            Task::Raiding => raid(walker, senses, chance),
            _ => {
                let action = self.forage(dials, walker, senses, chance);
                let sidestep = way_into_danger(action, senses, chance).and_then(|way| sidestep(way, senses, chance));
                sidestep.map_or(action, |way| walker.step(way))
            }
        }
    }

    /// Her own find comes first, then the flag, then the marks.
    fn plan(&mut self, walker: &mut Walker, chance: &mut Chance) {
        let other = if self.trade == Resource::Food { Resource::Points } else { Resource::Food };
        let kinds = [self.trade, other].into_iter().filter(|&kind| wants(walker.order(), kind));
        let find = kinds.filter_map(|kind| Some((Task::Revisiting(kind), self.finds[kind as usize]?))).next();
        let flag = self.forage_flag(walker).map(|place| (Task::Flagged, place));
        let is_worse = |own: Cell, flag: Cell| is_near_war(own, walker) && !is_near_war(flag, walker);
        (self.task, self.goal) = match (find, flag) {
            (Some((_, own)), Some(flag)) if is_worse(own, flag.1) => flag,
            // Without flags, this is how a colony drifts to its nearest finds.
            (Some((_, own)), None) if chance.below(DRIFT_STEPS) < own.steps_to(HOME) => (Task::Searching, own),
            (Some(find), _) => find,
            (None, _) if self.is_scout => (Task::Scouting, HOME),
            (None, flag) => flag.unwrap_or((Task::Searching, HOME)),
        };
        self.ticks = 0;
        walker.forget_detour();
    }

    fn forage_flag(&self, walker: &Walker) -> Option<Cell> {
        walker.flag(Flag::Forage).filter(|&flag| self.bare.is_none_or(|bare| !bare.within(HEAP_CELLS / 2, flag)))
    }

    /// Whether what she hears or feels changes her plan.
    #[inline]
    fn review(&mut self, dials: &Dials, walker: &mut Walker, senses: &Senses, chance: &mut Chance) {
        let (order, load) = (walker.order(), senses.load());
        let range = (RANGES[0] << self.failures).min(RANGES[1]);
        match self.task {
            _ if load >= senses.rules().capacity => self.turn_home(dials),
            _ if order == Order::Home || order == Order::Raid && load > 0 => self.turn_home(dials),
            _ if should_heal(dials, walker, senses) => self.turn_home(dials),
            _ if order == Order::Raid && walker.walked() > 2 * RANGES[1] => self.task = Task::Returning,
            _ if order == Order::Raid => self.task = Task::Raiding,
            Task::Raiding => self.plan(walker, chance),
            Task::Revisiting(kind) if !wants(order, kind) => self.plan(walker, chance),
            Task::Searching if self.forage_flag(walker).is_some() => self.plan(walker, chance),
            Task::Revisiting(_) | Task::Flagged if self.should_give_way(walker) => {
                (self.task, self.goal) = (Task::Flagged, walker.flag(Flag::Forage).unwrap_or(self.goal));
                walker.forget_detour();
            }
            Task::Searching if walker.walked() > range => self.give_up(dials, chance),
            Task::Scouting if walker.walked() > SCOUTING_STEPS => self.give_up(dials, chance),
            Task::Revisiting(_) | Task::Flagged if walker.walked() > 3 * self.goal.steps_to(HOME) + 2 * RANGES[1] => {
                self.forget_goal();
                self.task = Task::Returning;
            }
            _ => {}
        }
    }

    /// Whether she is walking into a battle, and the forage flag is somewhere safer.
    #[inline]
    fn should_give_way(&self, walker: &Walker) -> bool {
        is_near_war(self.goal, walker)
            && self.forage_flag(walker).is_some_and(|flag| !is_near_war(flag, walker))
            && walker.place().steps_to(self.goal) > NEARLY_THERE_STEPS
    }

    fn turn_home(&mut self, dials: &Dials) {
        self.task = if self.is_on_heap && dials.marks != 0 { Task::Recruiting } else { Task::Returning };
        self.is_on_heap = false;
    }

    fn give_up(&mut self, dials: &Dials, chance: &mut Chance) {
        self.failures = (self.failures + 1).min(4);
        self.is_scout = chance.percent(SCOUTS_AFTER_FAILURE) && dials.explore > 0;
        self.task = Task::Returning;
    }

    fn forget_goal(&mut self) {
        let goal = self.goal;
        self.finds.iter_mut().for_each(|find| _ = find.take_if(|place| place.within(HEAP_CELLS, goal)));
        self.bare = Some(goal);
    }

    #[inline]
    fn forage(&mut self, dials: &Dials, walker: &mut Walker, senses: &Senses, chance: &mut Chance) -> Action {
        if senses.any_units()
            && let Some(action) = self.harvest(walker, senses, chance)
        {
            return action;
        }
        if matches!(self.task, Task::Revisiting(_) | Task::Flagged) {
            if let Some(action) = walker.travel(self.goal, dials, senses, chance) {
                return action;
            }
            // A heap is eaten away from the near side, so what is left of it lies farther out.
            (self.task, self.ticks) = (Task::Combing, 0);
            walker.head(Bearing::of(walker.place()));
        }
        match self.task {
            Task::Combing => self.comb(dials, walker, senses, chance),
            Task::Searching => {
                walker.follow_marks(dials, senses, chance).unwrap_or_else(|| walker.wander(3, senses, chance))
            }
            _ => self.scout(walker, senses, chance),
        }
    }

    /// Straight out, and then round the anthill, which crosses what lies at that distance.
    fn scout(&mut self, walker: &mut Walker, senses: &Senses, chance: &mut Chance) -> Action {
        if self.goal == HOME {
            let [least, most] = SCOUTING_CELLS;
            self.goal = HOME.shifted(Bearing::random(chance).reach(chance.between(least, most)));
            self.goal = self.goal.shifted((chance.between(-10, 10), chance.between(-10, 10)));
        }
        walker.explore(self.goal, senses, chance).unwrap_or_else(|| {
            // What has stopped her may be the edge, so then she also turns inwards.
            let turn = if walker.place() == self.goal { 8 } else { 12 };
            let aside = Bearing::of(walker.place()).turned(if chance.percent(50) { turn } else { -turn });
            self.goal = walker.place().shifted(aside.reach(RANGES[1] as i32 / 4));
            walker.forget_detour();
            Action::Wait
        })
    }

    fn comb(&mut self, dials: &Dials, walker: &mut Walker, senses: &Senses, chance: &mut Chance) -> Action {
        self.ticks += 1;
        if self.ticks > COMBING_TICKS[usize::from(senses.load() > 0)] {
            if senses.load() > 0 {
                self.turn_home(dials);
                return walker.retrace(false, senses, chance);
            }
            self.forget_goal();
            self.plan(walker, chance);
        } else if !walker.place().within(HEAP_CELLS, self.goal) && self.ticks.is_multiple_of(8) {
            walker.head(Bearing::of(HOME.shifted(walker.place().offset_to(self.goal))).turned(chance.between(-5, 5)));
        }
        let by_marks = (self.ticks < 30).then(|| walker.follow_marks(dials, senses, chance)).flatten();
        by_marks.unwrap_or_else(|| walker.wander(8, senses, chance))
    }

    /// Takes what she is after from this cell, or steps to where some lies.
    fn harvest(&mut self, walker: &mut Walker, senses: &Senses, chance: &mut Chance) -> Option<Action> {
        let place = walker.place();
        let is_bound = matches!(self.task, Task::Revisiting(_) | Task::Flagged);
        let is_there = !is_bound && self.task != Task::Scouting || is_bound && place.within(HEAP_CELLS, self.goal);
        let mut wanted = None;
        for kind in Resource::ALL.into_iter().filter(|&kind| units_around(senses, kind) > 0) {
            let is_heap = is_heap(senses, kind);
            let is_her_kind = match self.task {
                Task::Revisiting(own) => kind == own,
                Task::Flagged => is_there || kind == Resource::Points,
                Task::Scouting => walker.walked() > HOME_GROUND_STEPS || is_unclaimed(walker, senses),
                _ => senses.load() == 0 || senses.carried(kind) > 0,
            };
            let is_worth_it = is_heap || is_there || self.task == Task::Revisiting(kind);
            let takes = wants(walker.order(), kind) && is_her_kind && is_worth_it;
            let is_news =
                self.task != Task::Scouting && kind == Resource::Points && self.finds[kind as usize].is_none();
            if is_heap && (takes || is_news) {
                self.finds[kind as usize] = Some(place);
            }
            wanted = wanted.or(takes.then_some((kind, is_heap)));
        }
        let (kind, is_heap) = wanted?;
        if self.task != Task::Combing {
            walker.head(Bearing::of(place));
        }
        (self.task, self.goal, self.ticks, self.trade, self.failures) = (Task::Combing, place, 0, kind, 0);
        self.is_scout &= walker.walked() < HOME_GROUND_STEPS;
        // Her delivery tells the queen of a near heap, and she goes on scouting.
        if self.is_scout && walker.flag(Flag::Forage).is_some() {
            self.finds = [None; 2];
        }
        self.is_on_heap = is_heap;
        let action = pick_up(kind, walker, senses, chance);
        if action.is_none() {
            self.forget_goal();
            self.task = Task::Returning;
        }
        Some(action.unwrap_or_default())
    }
}

#[inline]
fn is_near_war(place: Cell, walker: &Walker) -> bool {
    walker.flag(Flag::War).is_some_and(|war| war.within(WAR_CELLS, place))
}

/// Whether neither marks nor the flag say that others know of this place.
fn is_unclaimed(walker: &Walker, senses: &Senses) -> bool {
    let is_flagged = walker.flag(Flag::Forage).is_some_and(|flag| flag.within(HEAP_CELLS * 2 / 3, walker.place()));
    senses.marks_beside(1).is_none() && !is_flagged
}
