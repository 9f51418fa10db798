//! A worker's round where few know the way: to the forage flag if she reads it, and else by the trail of those who do.

use super::habits::{
    HEAP_CELLS, avoid_enemies, chore, is_heap, keep_near, pick_up, raid, should_heal, step_home, units_around,
};
use super::walker::{Drift, Walker};
use crate::basics::chance::Chance;
use crate::basics::grid::Cell;
use crate::battle::{Action, Flag, Order, Senses};
use crate::brains::common::{Bearing, HOME, wants};
use crate::brains::dials::Dials;
use crate::map::Resource;

/// The chance in percent that she goes back to her last find. Otherwise she takes a trail, which is how a new
/// one swells.
const LOYALTY: u32 = 60;
/// How far she goes off any trail before she turns back, and twice that after a failure. Far heaps are for
/// scouts to find.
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
    /// She walks to `goal`, which is the forage flag.
    Flagged,
    /// She walks to `goal`, which is her last find.
    Revisiting,
    Following,
    /// She is off any trail.
    Searching,
    /// She picks up, or looks round `goal` for something to pick up.
    Filling,
    Raiding,
    Returning,
    /// She returns from a heap, and marks the way.
    Recruiting,
}

impl Task {
    #[inline]
    fn leads_home(self) -> bool {
        matches!(self, Self::Returning | Self::Recruiting)
    }

    #[inline]
    fn leads_to_goal(self) -> bool {
        matches!(self, Self::Flagged | Self::Revisiting)
    }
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
    /// The ticks since she last picked something up, or got farther from home.
    ticks: u16,
}

impl Forager {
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
            if self.task == Task::Resting || self.task.leads_home() {
                self.set_out(walker, chance);
            }
        }
        if !self.task.leads_home() {
            self.review(dials, walker, senses);
        }
        match self.task {
            Task::Returning | Task::Recruiting => self.go_home(walker, senses, chance),
            Task::Raiding => raid(walker, senses, chance),
            Task::Resting | Task::Flagged | Task::Revisiting | Task::Following | Task::Searching | Task::Filling => {
                let action = self.forage(dials, walker, senses, chance);
                avoid_enemies(action, walker, senses, chance)
            }
        }
    }

    /// A worker who reads flags goes to the forage flag. The others take a trail, or go back to their last find.
    fn set_out(&mut self, walker: &mut Walker, chance: &mut Chance) {
        self.task = Task::Searching;
        if let Some(flag) = self.untried_flag(walker) {
            self.head_for(flag, Task::Flagged);
        } else if let Some(find) = self.find
            && wants(walker.order(), find.resource)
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

    /// The forage flag, unless she has already found nothing there.
    fn untried_flag(&self, walker: &Walker) -> Option<Cell> {
        walker.flag(Flag::Forage).filter(|&flag| self.bare != Some(flag))
    }

    /// Changes her plan if her load, a wound or the queen's call asks for it.
    #[inline]
    fn review(&mut self, dials: &Dials, walker: &mut Walker, senses: &Senses) {
        let order = walker.order();
        let is_full = senses.load() >= senses.rules().capacity;
        let must_unload_to_raid = order == Order::Raid && senses.load() > 0;
        let is_too_far_out = walker.walked() > MOST_STEPS;
        if is_full
            || must_unload_to_raid
            || order == Order::Home
            || is_too_far_out
            || should_heal(dials, walker, senses)
        {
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
        step_home(self.task == Task::Recruiting && is_wanted, walker, senses, chance)
    }

    #[inline]
    fn forage(&mut self, dials: &Dials, walker: &mut Walker, senses: &Senses, chance: &mut Chance) -> Action {
        if senses.any_units()
            && let Some(action) = self.harvest(walker, senses, chance)
        {
            return action;
        }
        if self.task.leads_to_goal() {
            if let Some(action) = walker.travel(self.goal, dials, senses, chance) {
                return action;
            }
            // A heap is eaten away from the near side, so what is left of it lies farther out.
            self.task = Task::Filling;
            self.ticks = 0;
            walker.head_outwards();
        }
        if self.task == Task::Filling {
            self.look_round(dials, walker, senses, chance)
        } else {
            self.seek(dials, walker, senses, chance)
        }
    }

    /// She follows a trail if she is on one. Where it breaks off she keeps on outwards, as the trail most likely did.
    #[inline]
    fn seek(&mut self, dials: &Dials, walker: &mut Walker, senses: &Senses, chance: &mut Chance) -> Action {
        let steps = walker.place().steps_to(HOME) as u16;
        if steps > self.farthest {
            self.farthest = steps;
            self.ticks = 0;
        } else {
            self.ticks += 1;
        }
        if dials.marks != 0
            && self.ticks < CIRCLING_TICKS
            && let Some(action) = walker.keep_to_trail(senses, chance)
        {
            self.task = Task::Following;
            return action;
        }
        if self.task == Task::Following {
            self.task = Task::Searching;
            walker.head_outwards();
        }
        self.searched += 1;
        let range = if self.has_failed { 2 * SEARCHING_STEPS } else { SEARCHING_STEPS };
        if self.searched > range {
            return self.give_up();
        }
        walker.wander(Drift::SEARCHING, senses, chance)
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
        keep_near(self.goal, self.ticks, walker, chance);
        walker.follow_marks_or_wander(Drift::COMBING, dials, senses, chance)
    }

    /// Takes what the queen wants from this cell, or steps to where some lies. She passes other heaps on her
    /// way to one.
    fn harvest(&mut self, walker: &mut Walker, senses: &Senses, chance: &mut Chance) -> Option<Action> {
        let place = walker.place();
        if self.task.leads_to_goal() && !place.within(HEAP_CELLS, self.goal) {
            return None;
        }
        let is_wanted = |&resource: &Resource| wants(walker.order(), resource) && units_around(senses, resource) > 0;
        let resource = [Resource::Points, Resource::Food].into_iter().find(is_wanted)?;
        if self.task != Task::Filling {
            walker.head_outwards();
            self.find = None;
        }
        if is_heap(senses, resource) {
            self.find = Some(Find { place, resource });
        }
        self.head_for(place, Task::Filling);
        self.ticks = 0;
        self.has_failed = false;
        match pick_up(resource, walker, senses, chance) {
            Some(action) => Some(action),
            None => Some(self.give_up()),
        }
    }
}
