//! A worker's round where few know the way: to the forage flag if she reads it, and else by the trail of those who do.

use super::habits::{HEAP_CELLS, chore, is_heap, pick_up, raid, should_heal, sidestep, units_around, way_into_danger};
use super::walker::Walker;
use crate::basics::chance::Chance;
use crate::basics::grid::Cell;
use crate::battle::{Action, Flag, Order, Rules, Senses};
use crate::brains::dials::Dials;
use crate::brains::skills::{Bearing, HOME, wants};
use crate::map::Resource;
use crate::settings::Reports;

/// The chance in percent that she goes back to her last find. Otherwise she takes a trail, which is how a new one swells.
const LOYALTY: u32 = 60;
/// How far she goes off any trail before she turns back, and twice that after a failure. Far heaps are for scouts to find.
const SEARCHING_STEPS: u16 = 35;
/// How long she looks round a place that has been picked clean, with nothing and with part of a load.
const LOOKING_TICKS: u16 = 40;
const TOPPING_UP_TICKS: u16 = 12;
/// A trail that takes her no farther from home for so many steps goes round in circles.
const CIRCLING_TICKS: u16 = 40;
/// No outing is longer than this.
const MOST_STEPS: u32 = 560;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Task {
    #[default]
    Resting,
    /// To `goal`, which is the forage flag or her last find.
    Flagged,
    Revisiting,
    Following,
    /// Off any trail.
    Searching,
    /// Picking up, or looking round `goal` for something to pick up.
    Filling,
    Raiding,
    Returning,
    /// Returning from a heap, and marking the way.
    Recruiting,
}

#[derive(Clone, Copy)]
struct Find {
    place: Cell,
    resource: Resource,
}

#[derive(Default)]
pub struct Forager {
    task: Task,
    goal: Cell,
    /// Where she last filled up, if that was at a heap.
    find: Option<Find>,
    /// The last place at which she found nothing.
    bare: Option<Cell>,
    /// Whether her last outing brought nothing.
    has_failed: bool,
    /// On this outing: the steps that she has made off any trail, and the farthest from home that she has been.
    searched: u16,
    farthest: u16,
    /// Since she last picked something up, or got farther from home.
    ticks: u16,
}

impl Forager {
    /// Whether the rules keep from most workers, or from the queen, where the loads come from.
    pub fn suits(rules: &Rules) -> bool {
        rules.flags && (rules.reports == Reports::Sightings || rules.flag_readers < 100)
    }

    pub fn doing(&self) -> &'static str {
        match self.task {
            Task::Resting => "at home",
            Task::Flagged => "going to the forage flag",
            Task::Revisiting => "going back to her last find",
            Task::Following => "following a trail",
            Task::Searching => "looking for a trail or a find",
            Task::Filling => "filling up",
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
                self.set_out(walker, chance);
            }
        }
        if !matches!(self.task, Task::Returning | Task::Recruiting) {
            self.review(dials, walker, senses);
        }
        match self.task {
            Task::Returning | Task::Recruiting => self.go_home(walker, senses, chance),
            Task::Raiding => raid(walker, senses, chance),
            _ => {
                let action = self.forage(dials, walker, senses, chance);
                match way_into_danger(action, senses, chance).and_then(|way| sidestep(way, senses, chance)) {
                    Some(aside) => walker.step(aside),
                    None => action,
                }
            }
        }
    }

    /// A reader goes to the flag. The others take a trail, or go back to their last find.
    fn set_out(&mut self, walker: &mut Walker, chance: &mut Chance) {
        let find = self.find.filter(|find| wants(walker.order(), find.resource));
        self.task = Task::Searching;
        if let Some(flag) = self.untried_flag(walker) {
            self.head_for(flag, Task::Flagged);
        } else if let Some(find) = find
            && chance.percent(LOYALTY)
        {
            self.head_for(find.place, Task::Revisiting);
        }
        self.searched = 0;
        self.farthest = 0;
        self.ticks = 0;
        walker.head(Bearing::random(chance));
    }

    fn head_for(&mut self, goal: Cell, task: Task) {
        self.goal = goal;
        self.task = task;
    }

    fn untried_flag(&self, walker: &Walker) -> Option<Cell> {
        walker.flag(Flag::Forage).filter(|&flag| self.bare != Some(flag))
    }

    /// Whether what she hears or feels changes her plan.
    #[inline]
    fn review(&mut self, dials: &Dials, walker: &mut Walker, senses: &Senses) {
        let (order, load) = (walker.order(), senses.load());
        let is_done = load >= senses.rules().capacity || order == Order::Raid && load > 0;
        if is_done || order == Order::Home || walker.walked() > MOST_STEPS || should_heal(dials, walker, senses) {
            self.turn_home(dials, senses);
        } else if order == Order::Raid {
            self.task = Task::Raiding;
        } else if self.task == Task::Raiding {
            self.task = Task::Returning;
        } else if self.task == Task::Searching
            && let Some(flag) = self.untried_flag(walker)
        {
            self.head_for(flag, Task::Flagged);
            walker.forget_detour();
        }
    }

    fn turn_home(&mut self, dials: &Dials, senses: &Senses) {
        let has_news = self.find.is_some() && senses.load() > 0 && dials.marks != 0;
        self.task = if has_news { Task::Recruiting } else { Task::Returning };
    }

    fn give_up(&mut self) -> Action {
        self.has_failed = true;
        self.task = Task::Returning;
        Action::Wait
    }

    #[inline]
    fn go_home(&mut self, walker: &mut Walker, senses: &Senses, chance: &mut Chance) -> Action {
        let is_wanted = self.find.is_some_and(|find| wants(walker.order(), find.resource));
        let action = walker.retrace(self.task == Task::Recruiting && is_wanted, senses, chance);
        // She won't leave her route, so she lets an enemy pass.
        if way_into_danger(action, senses, chance).is_some() { walker.stand() } else { action }
    }

    #[inline]
    fn forage(&mut self, dials: &Dials, walker: &mut Walker, senses: &Senses, chance: &mut Chance) -> Action {
        if senses.any_units()
            && let Some(action) = self.harvest(walker, senses, chance)
        {
            return action;
        }
        if matches!(self.task, Task::Flagged | Task::Revisiting) {
            if let Some(action) = walker.travel(self.goal, dials, senses, chance) {
                return action;
            }
            // A heap is eaten away from the near side, so what is left of it lies farther out.
            self.task = Task::Filling;
            self.ticks = 0;
            walker.head(Bearing::of(walker.place()));
        }
        match self.task {
            Task::Filling => self.look_round(dials, walker, senses, chance),
            _ => self.seek(dials, walker, senses, chance),
        }
    }

    /// Along a trail if she is on one. Where it breaks off she keeps on outwards, as it most likely did.
    #[inline]
    fn seek(&mut self, dials: &Dials, walker: &mut Walker, senses: &Senses, chance: &mut Chance) -> Action {
        let steps = walker.place().steps_to(HOME) as u16;
        self.ticks = if steps > self.farthest { 0 } else { self.ticks + 1 };
        self.farthest = self.farthest.max(steps);
        if dials.marks != 0
            && self.ticks < CIRCLING_TICKS
            && let Some(action) = walker.keep_to_trail(senses, chance)
        {
            self.task = Task::Following;
            return action;
        }
        if self.task == Task::Following {
            self.task = Task::Searching;
            walker.head(Bearing::of(walker.place()));
        }
        self.searched += 1;
        let range = if self.has_failed { 2 * SEARCHING_STEPS } else { SEARCHING_STEPS };
        if self.searched > range {
            return self.give_up();
        }
        walker.wander(3, senses, chance)
    }

    fn look_round(&mut self, dials: &Dials, walker: &mut Walker, senses: &Senses, chance: &mut Chance) -> Action {
        self.ticks += 1;
        if senses.load() > 0 && self.ticks > TOPPING_UP_TICKS {
            self.find = None;
            self.task = Task::Returning;
            return Action::Wait;
        }
        if self.ticks > LOOKING_TICKS {
            self.bare = Some(self.goal);
            self.find = None;
            return self.give_up();
        }
        // A reader who hears that the flag has moved doesn't wait to be told at home.
        if senses.load() == 0
            && self.ticks > TOPPING_UP_TICKS
            && let Some(flag) = self.untried_flag(walker)
            && !flag.within(HEAP_CELLS, self.goal)
            && flag.steps_to(walker.place()) < flag.steps_to(HOME)
        {
            self.find = None;
            self.head_for(flag, Task::Flagged);
            return Action::Wait;
        }
        if !walker.place().within(HEAP_CELLS, self.goal) && self.ticks.is_multiple_of(8) {
            walker.head(Bearing::of(HOME.shifted(walker.place().offset_to(self.goal))).turned(chance.between(-5, 5)));
        }
        walker.follow_marks(dials, senses, chance).unwrap_or_else(|| walker.wander(8, senses, chance))
    }

    /// Takes what the queen wants from this cell, or steps to where some lies. She passes other heaps on her way to one.
    fn harvest(&mut self, walker: &mut Walker, senses: &Senses, chance: &mut Chance) -> Option<Action> {
        let place = walker.place();
        if matches!(self.task, Task::Flagged | Task::Revisiting) && !place.within(HEAP_CELLS, self.goal) {
            return None;
        }
        let is_wanted = |&kind: &Resource| wants(walker.order(), kind) && units_around(senses, kind) > 0;
        let resource = Resource::ALL.into_iter().rev().find(is_wanted)?;
        if self.task != Task::Filling {
            walker.head(Bearing::of(place));
            self.find = None;
        }
        if is_heap(senses, resource) {
            self.find = Some(Find { place, resource });
        }
        self.head_for(place, Task::Filling);
        self.ticks = 0;
        self.has_failed = false;
        Some(pick_up(resource, walker, senses, chance).unwrap_or_else(|| self.give_up()))
    }
}
