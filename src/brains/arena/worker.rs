//! A worker's round where all read flags and every load is reported: out to her own find or the forage flag,
//! fill up, home by her own route, unload.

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

/// How far she walks on her first search. Each search that fails doubles it, up to the longest.
const FIRST_SEARCH_STEPS: u32 = 70;
const LONGEST_SEARCH_STEPS: u32 = 280;
const MOST_FAILURES_COUNTED: u8 = 4;
const LONGEST_RAID_STEPS: u32 = 2 * LONGEST_SEARCH_STEPS;
/// How long she looks round a place that has been picked clean, with nothing and with part of a load.
const COMBING_TICKS: u16 = 45;
const TOPPING_UP_TICKS: u16 = 12;
/// For the first ticks of combing she follows marks, which may lead to the rest of the heap.
const COMBING_BY_MARKS_TICKS: u16 = 30;
/// A scout first makes for a place between these distances from home, and then goes on in legs.
const NEAREST_SCOUTING_CELLS: i32 = 70;
const FARTHEST_SCOUTING_CELLS: i32 = 140;
const SCOUTING_LEG_CELLS: i32 = 70;
/// A scout gives up after so many steps.
const SCOUTING_STEPS: u32 = 240;
/// Within so many steps of home, a scout leaves known finds to others.
const HOME_GROUND_STEPS: u32 = 45;
/// The chances in percent that she scouts when the queen knows of no heap, and after a search has failed.
const SCOUTS_WITHOUT_FLAG: u32 = 40;
const SCOUTS_AFTER_FAILURE: u32 = 30;
/// With no flag to go by, she drops a find this far away for certain, and a nearer one in proportion.
const TOO_FAR_STEPS: u32 = 800;
/// She keeps so far from the war flag, unless she is nearly at her heap.
const WAR_CELLS: u32 = 25;
const NEARLY_THERE_STEPS: u32 = 30;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Task {
    Resting,
    /// She pays no heed to marks or flags.
    Scouting,
    Searching,
    /// She walks to `goal`, which is a find of her own.
    Revisiting(Resource),
    /// She walks to `goal`, which is the forage flag.
    Flagged,
    /// She picks up, or looks round `goal` for something to pick up.
    Combing,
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
}

/// A resource that lies under a worker or beside her.
#[derive(Clone, Copy)]
struct Pile {
    resource: Resource,
    /// Whether it is more than a load that somebody dropped.
    is_heap: bool,
}

pub struct Worker {
    task: Task,
    goal: Cell,
    /// Where she last saw a heap of each [`Resource`].
    finds: [Option<Cell>; 2],
    /// What she last picked up, and so goes on with.
    trade: Resource,
    /// The last goal at which she found nothing.
    bare: Option<Cell>,
    is_scout: bool,
    is_on_heap: bool,
    /// The searches that have failed since she last found something.
    failures: u8,
    combing_ticks: u16,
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
            combing_ticks: 0,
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
            if self.task == Task::Resting || self.task.leads_home() {
                self.set_out(dials, walker, senses, chance);
            }
        }
        if !self.task.leads_home() {
            self.review(dials, walker, senses, chance);
        }
        match self.task {
            Task::Returning | Task::Recruiting => {
                let is_marking = self.task == Task::Recruiting
                    && senses.carried(self.trade) > 0
                    && wants(walker.order(), self.trade);
                step_home(is_marking, walker, senses, chance)
            }
            Task::Raiding => raid(walker, senses, chance),
            Task::Resting | Task::Scouting | Task::Searching | Task::Revisiting(_) | Task::Flagged | Task::Combing => {
                let action = self.forage(dials, walker, senses, chance);
                avoid_enemies(action, walker, senses, chance)
            }
        }
    }

    fn set_out(&mut self, dials: &Dials, walker: &mut Walker, senses: &Senses, chance: &mut Chance) {
        walker.head(Bearing::random(chance));
        let queen_raises_flags = senses.rules().flags && dials.flags != 0;
        let queen_knows_no_heap = queen_raises_flags && walker.flag(Flag::Forage).is_none();
        if queen_knows_no_heap && chance.percent(SCOUTS_WITHOUT_FLAG) {
            self.is_scout = true;
        }
        self.plan(walker, chance);
    }

    /// Chooses where to go. Her own find comes first, then the flag, then the marks.
    fn plan(&mut self, walker: &mut Walker, chance: &mut Chance) {
        let flag = self.untried_flag(walker);
        if let Some((resource, find)) = self.wanted_find(walker.order()) {
            match flag {
                Some(flag) if is_near_war(find, walker) && !is_near_war(flag, walker) => {
                    self.take_up(Task::Flagged, flag);
                }
                // Without flags, this is how a colony drifts to its nearest finds.
                None if chance.below(TOO_FAR_STEPS) < find.steps_to(HOME) => self.take_up(Task::Searching, find),
                Some(_) | None => self.take_up(Task::Revisiting(resource), find),
            }
        } else if self.is_scout {
            self.take_up(Task::Scouting, HOME);
        } else if let Some(flag) = flag {
            self.take_up(Task::Flagged, flag);
        } else {
            self.take_up(Task::Searching, HOME);
        }
        self.combing_ticks = 0;
        walker.forget_detour();
    }

    fn take_up(&mut self, task: Task, goal: Cell) {
        self.task = task;
        self.goal = goal;
    }

    /// A find that suits `order`. She prefers one of her own trade.
    fn wanted_find(&self, order: Order) -> Option<(Resource, Cell)> {
        let by_preference = match self.trade {
            Resource::Food => [Resource::Food, Resource::Points],
            Resource::Points => [Resource::Points, Resource::Food],
        };
        for resource in by_preference {
            if wants(order, resource)
                && let Some(place) = self.finds[resource as usize]
            {
                return Some((resource, place));
            }
        }
        None
    }

    /// The forage flag, unless she has already found nothing there.
    fn untried_flag(&self, walker: &Walker) -> Option<Cell> {
        let flag = walker.flag(Flag::Forage)?;
        let is_bare = self.bare.is_some_and(|bare| bare.within(HEAP_CELLS / 2, flag));
        if is_bare { None } else { Some(flag) }
    }

    /// Changes her plan if her load, a wound or the queen's order calls for it.
    #[inline]
    fn review(&mut self, dials: &Dials, walker: &mut Walker, senses: &Senses, chance: &mut Chance) {
        let order = walker.order();
        let is_full = senses.load() >= senses.rules().capacity;
        let must_unload_to_raid = order == Order::Raid && senses.load() > 0;
        if is_full || order == Order::Home || must_unload_to_raid || should_heal(dials, walker, senses) {
            self.turn_home(dials);
        } else if order == Order::Raid {
            self.task = if walker.walked() > LONGEST_RAID_STEPS { Task::Returning } else { Task::Raiding };
        } else {
            self.review_task(dials, walker, chance);
        }
    }

    /// Changes her plan if her task is out of date, or has led nowhere.
    #[inline]
    fn review_task(&mut self, dials: &Dials, walker: &mut Walker, chance: &mut Chance) {
        match self.task {
            // The queen has called off the raid.
            Task::Raiding => self.plan(walker, chance),
            Task::Revisiting(resource) if !wants(walker.order(), resource) => self.plan(walker, chance),
            Task::Revisiting(_) | Task::Flagged => {
                if let Some(flag) = self.flag_away_from_battle(walker) {
                    self.take_up(Task::Flagged, flag);
                    walker.forget_detour();
                } else if self.is_goal_out_of_reach(walker) {
                    self.forget_goal();
                    self.task = Task::Returning;
                }
            }
            Task::Searching => {
                if self.untried_flag(walker).is_some() {
                    self.plan(walker, chance);
                } else if walker.walked() > self.search_steps() {
                    self.give_up(dials, chance);
                }
            }
            Task::Scouting => {
                if walker.walked() > SCOUTING_STEPS {
                    self.give_up(dials, chance);
                }
            }
            Task::Resting | Task::Combing | Task::Returning | Task::Recruiting => {}
        }
    }

    #[inline]
    fn search_steps(&self) -> u32 {
        (FIRST_SEARCH_STEPS << self.failures).min(LONGEST_SEARCH_STEPS)
    }

    /// Whether she has walked much farther than any way round rock to her goal should be.
    #[inline]
    fn is_goal_out_of_reach(&self, walker: &Walker) -> bool {
        walker.walked() > 3 * self.goal.steps_to(HOME) + 2 * LONGEST_SEARCH_STEPS
    }

    /// The forage flag, if she is walking into a battle and the flag is somewhere safer.
    #[inline]
    fn flag_away_from_battle(&self, walker: &Walker) -> Option<Cell> {
        if !is_near_war(self.goal, walker) {
            return None;
        }
        let flag = self.untried_flag(walker)?;
        let is_nearly_there = walker.place().steps_to(self.goal) <= NEARLY_THERE_STEPS;
        if is_near_war(flag, walker) || is_nearly_there { None } else { Some(flag) }
    }

    fn turn_home(&mut self, dials: &Dials) {
        self.task = if self.is_on_heap && dials.marks != 0 { Task::Recruiting } else { Task::Returning };
        self.is_on_heap = false;
    }

    fn give_up(&mut self, dials: &Dials, chance: &mut Chance) {
        self.failures = (self.failures + 1).min(MOST_FAILURES_COUNTED);
        self.is_scout = chance.percent(SCOUTS_AFTER_FAILURE) && dials.explore > 0;
        self.task = Task::Returning;
    }

    fn forget_goal(&mut self) {
        for find in &mut self.finds {
            if find.is_some_and(|place| place.within(HEAP_CELLS, self.goal)) {
                *find = None;
            }
        }
        self.bare = Some(self.goal);
    }

    #[inline]
    fn forage(&mut self, dials: &Dials, walker: &mut Walker, senses: &Senses, chance: &mut Chance) -> Action {
        if senses.any_units()
            && let Some(pile) = self.look_over_piles(walker, senses)
        {
            return self.harvest(pile, walker, senses, chance);
        }
        if matches!(self.task, Task::Revisiting(_) | Task::Flagged) {
            if let Some(action) = walker.travel(self.goal, dials, senses, chance) {
                return action;
            }
            // A heap is eaten away from the near side, so what is left of it lies farther out.
            self.task = Task::Combing;
            self.combing_ticks = 0;
            walker.head_outwards();
        }
        match self.task {
            Task::Combing => self.comb(dials, walker, senses, chance),
            Task::Searching => walker.follow_marks_or_wander(Drift::SEARCHING, dials, senses, chance),
            _ => self.scout(walker, senses, chance),
        }
    }

    /// She goes straight out, and then round the anthill, so as to cross what lies at that distance.
    fn scout(&mut self, walker: &mut Walker, senses: &Senses, chance: &mut Chance) -> Action {
        if self.goal == HOME {
            self.goal = first_scouting_goal(chance);
        }
        if let Some(action) = walker.explore(self.goal, senses, chance) {
            return action;
        }
        // A quarter turn is 8 points. What has stopped her short may be the edge, so then she also turns inwards.
        let points = if walker.place() == self.goal { 8 } else { 12 };
        let aside = walker.outwards().turned_either_way(points, chance);
        self.goal = walker.place().shifted(aside.reach(SCOUTING_LEG_CELLS));
        walker.forget_detour();
        Action::Wait
    }

    fn comb(&mut self, dials: &Dials, walker: &mut Walker, senses: &Senses, chance: &mut Chance) -> Action {
        self.combing_ticks += 1;
        if senses.load() > 0 && self.combing_ticks > TOPPING_UP_TICKS {
            self.turn_home(dials);
            return walker.retrace(false, senses, chance);
        }
        if self.combing_ticks > COMBING_TICKS {
            self.forget_goal();
            self.plan(walker, chance);
        } else {
            keep_near(self.goal, self.combing_ticks, walker, chance);
        }
        if self.combing_ticks < COMBING_BY_MARKS_TICKS {
            walker.follow_marks_or_wander(Drift::COMBING, dials, senses, chance)
        } else {
            walker.wander(Drift::COMBING, senses, chance)
        }
    }

    /// Remembers the heaps here that are of use to her, and gives the first pile that she would take from.
    fn look_over_piles(&mut self, walker: &Walker, senses: &Senses) -> Option<Pile> {
        let mut chosen = None;
        for resource in Resource::ALL {
            if units_around(senses, resource) == 0 {
                continue;
            }
            let pile = Pile { resource, is_heap: is_heap(senses, resource) };
            let would_take = wants(walker.order(), resource) && self.suits_task(pile, walker, senses);
            let find = &mut self.finds[resource as usize];
            // The queen will ask for points in the end, so a worker notes the first heap of them that she passes.
            let is_news = self.task != Task::Scouting && resource == Resource::Points && find.is_none();
            if pile.is_heap && (would_take || is_news) {
                *find = Some(walker.place());
            }
            if would_take && chosen.is_none() {
                chosen = Some(pile);
            }
        }
        chosen
    }

    fn suits_task(&self, pile: Pile, walker: &Walker, senses: &Senses) -> bool {
        match self.task {
            Task::Revisiting(resource) => pile.resource == resource,
            Task::Flagged => {
                let is_at_flag = walker.place().within(HEAP_CELLS, self.goal);
                is_at_flag || (pile.is_heap && pile.resource == Resource::Points)
            }
            Task::Scouting => pile.is_heap && (walker.walked() > HOME_GROUND_STEPS || is_unclaimed(walker, senses)),
            // She doesn't mix her load.
            _ => senses.load() == 0 || senses.carried(pile.resource) > 0,
        }
    }

    /// Takes from `pile`, or steps onto it.
    fn harvest(&mut self, pile: Pile, walker: &mut Walker, senses: &Senses, chance: &mut Chance) -> Action {
        if self.task != Task::Combing {
            walker.head_outwards();
        }
        self.take_up(Task::Combing, walker.place());
        self.combing_ticks = 0;
        self.trade = pile.resource;
        self.is_on_heap = pile.is_heap;
        self.failures = 0;
        if walker.walked() >= HOME_GROUND_STEPS {
            self.is_scout = false;
        }
        // A scout's delivery tells the queen of a near heap, so the scout can forget it and go on scouting.
        if self.is_scout && walker.flag(Flag::Forage).is_some() {
            self.finds = [None; 2];
        }
        if let Some(action) = pick_up(pile.resource, walker, senses, chance) {
            return action;
        }
        self.forget_goal();
        self.task = Task::Returning;
        Action::Wait
    }
}

fn first_scouting_goal(chance: &mut Chance) -> Cell {
    let bearing = Bearing::random(chance);
    let cells = chance.between(NEAREST_SCOUTING_CELLS, FARTHEST_SCOUTING_CELLS);
    // There are only 32 headings, so scouts scatter to cover the ground between them.
    let scatter = (chance.between(-10, 10), chance.between(-10, 10));
    HOME.shifted(bearing.reach(cells)).shifted(scatter)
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
