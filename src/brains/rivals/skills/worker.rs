//! A worker's round: out, find, fill up, home, unload.

use super::finds::{FindMemory, Finds};
use super::siege::is_siege_ground;
use crate::basics::chance::Chance;
use crate::basics::grid::{Cell, Direction};
use crate::battle::{Action, Order, Patch, Senses};
use crate::brains::common::{
    Bearing, HOME, Navigator, next_unloading, sidestep, wants, way_to_attack, ways_from_random_start,
};
use crate::brains::dials::Dials;
use crate::map::Resource;

/// The cells between two changes of heading.
const LEG_CELLS: i32 = 14;
/// The steps along rock after which she gives up a heading, a find that she remembers, and an enemy that she met.
const WANDERING_PATIENCE: u16 = 12;
const REVISITING_PATIENCE: u16 = 80;
const RAIDING_PATIENCE: u16 = 60;
/// The steps that a worker with half a load spends looking for more.
const GLEANING_STEPS: u8 = 14;
/// A find this many steps away is always given up for the marks, a nearer one less often. So the
/// colony drifts to its nearest finds.
const TOO_FAR_STEPS: u32 = 600;
/// The chance in percent that she scouts after an outing has failed, as the trails may be stale.
const SCOUTS_AFTER_FAILURE: u32 = 50;
/// The chance in percent that a wary worker walks into an enemy. If she never did, one that stands on her trail would
/// hold her for good.
const DARING: u32 = 5;

/// How one brain's workers differ from another's.
pub struct WorkerStyle {
    /// The trail length at which a worker gives up and turns back.
    pub range: u32,
    pub remembers: FindMemory,
    /// Whether she steps aside from enemies near home, where they are most likely commanders.
    pub wary: bool,
}

/// Hands a brain's [`WorkerStyle`] over as a constant, so that no brain pays for a skill that it lacks.
pub trait Workers {
    const WORKERS: WorkerStyle;
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(u8)]
enum Task {
    #[default]
    Resting,
    /// She pays no heed to marks.
    Scouting,
    Searching,
    FollowingMarks,
    /// She walks back to a find that she remembers.
    Revisiting(Resource),
    Harvesting,
    Raiding,
    Recalled,
    Returning,
    /// She returns from a good find, and marks the way.
    Recruiting,
}

#[derive(Default)]
pub struct WorkerPlan {
    task: Task,
    bearing: Bearing,
    waypoint: Cell,
    /// The steps on this outing that she has spent looking for more, after picking something up.
    gleaned: u8,
    /// Where she looks for enemies first on a raid.
    met_enemy: Option<Cell>,
    finds: Finds,
}

impl WorkerPlan {
    pub fn doing(&self) -> &'static str {
        match self.task {
            Task::Resting => "at home",
            Task::Scouting => "scouting on her own",
            Task::Searching => "looking for a trail or a find",
            Task::FollowingMarks => "following a trail",
            Task::Revisiting(Resource::Food) => "going back to food that she remembers",
            Task::Revisiting(Resource::Points) => "going back to points that she remembers",
            Task::Harvesting => "filling up",
            Task::Raiding => "looking for a fight",
            Task::Recalled => "going home as ordered",
            Task::Returning => "going home",
            Task::Recruiting => "carrying a find home and marking the way",
        }
    }

    #[inline]
    pub fn work<S: Workers>(
        &mut self,
        dials: &Dials,
        navigator: &mut Navigator,
        senses: &Senses,
        chance: &mut Chance,
    ) -> Action {
        if senses.at_home() {
            if let Some(chore) = chore(senses) {
                self.task = Task::Resting;
                return chore;
            }
            if self.task != Task::Raiding || senses.order() != Order::Raid {
                self.set_out::<S>(dials, navigator, senses, chance);
            }
        } else if !matches!(self.task, Task::Returning | Task::Recruiting) {
            self.review::<S>(navigator, senses);
            if S::WORKERS.remembers == FindMemory::Sightings {
                self.finds.notice(navigator.place(), senses);
            }
        }
        let action = match self.task {
            Task::Recruiting => navigator.retrace(carries_what_is_wanted(senses), senses, chance),
            Task::Returning | Task::Recalled => navigator.retrace(false, senses, chance),
            Task::Raiding => return self.raid(navigator, senses, chance),
            _ => self.forage::<S>(dials, navigator, senses, chance),
        };
        if S::WORKERS.wary
            && is_siege_ground(navigator.place())
            && let Some(aside) = way_round_enemy(action, senses, chance)
        {
            return navigator.step(aside);
        }
        action
    }

    fn set_out<S: Workers>(&mut self, dials: &Dials, navigator: &mut Navigator, senses: &Senses, chance: &mut Chance) {
        let has_failed = self.task == Task::Returning;
        self.task = if senses.order() == Order::Raid {
            Task::Raiding
        } else if (has_failed && chance.percent(SCOUTS_AFTER_FAILURE)) || chance.percent(dials.explore) {
            Task::Scouting
        } else {
            Task::Searching
        };
        self.gleaned = 0;
        self.head(Bearing::random(chance), navigator);
        if S::WORKERS.remembers != FindMemory::Nothing && self.task == Task::Searching {
            self.revisit(navigator, senses, chance);
        }
    }

    fn revisit(&mut self, navigator: &mut Navigator, senses: &Senses, chance: &mut Chance) {
        let Some((resource, place)) = self.finds.take(senses.order(), chance) else { return };
        if chance.below(TOO_FAR_STEPS) > place.steps_to(HOME) {
            self.task = Task::Revisiting(resource);
            self.waypoint = place;
            navigator.end_detour();
        }
    }

    /// Decides whether it is time to turn back.
    #[inline]
    fn review<S: Workers>(&mut self, navigator: &Navigator, senses: &Senses) {
        let was_stopped = !senses.last_action_worked() && self.task != Task::Harvesting;
        if senses.wounded() || was_stopped {
            self.met_enemy = Some(navigator.place());
        }
        let order = senses.order();
        if senses.load() >= senses.rules().capacity {
            self.task = Task::Recruiting;
        } else if senses.wounded() || self.gleaned > GLEANING_STEPS {
            self.task = Task::Returning;
        } else if order == Order::Home {
            self.task = Task::Recalled;
        } else if order == Order::Raid {
            let must_return = senses.load() > 0 || is_beyond(2 * S::WORKERS.range, senses);
            self.task = if must_return { Task::Returning } else { Task::Raiding };
        } else if matches!(self.task, Task::Raiding | Task::Recalled) {
            self.task = Task::Searching;
        } else if is_beyond(S::WORKERS.range, senses) && self.task != Task::Harvesting {
            self.task = Task::Returning;
        }
    }

    #[inline]
    fn forage<S: Workers>(
        &mut self,
        dials: &Dials,
        navigator: &mut Navigator,
        senses: &Senses,
        chance: &mut Chance,
    ) -> Action {
        let remembers = S::WORKERS.remembers != FindMemory::Nothing;
        if senses.any_units()
            && let Some(action) = harvest(navigator, senses, chance)
        {
            self.task = Task::Harvesting;
            if remembers && let Action::Take(resource) = action {
                self.finds.keep(resource, navigator.place());
            }
            return action;
        }
        if remembers && let Task::Revisiting(resource) = self.task {
            if wants(senses.order(), resource)
                && let Some(action) = navigator.approach(self.waypoint, REVISITING_PATIENCE, senses, chance)
            {
                return action;
            }
            // A zone is eaten away from the near side, so what is left of it lies farther out.
            self.task = Task::Searching;
            self.head_outwards(navigator);
            self.revisit(navigator, senses, chance);
        }
        if self.task == Task::Harvesting {
            self.gleaned += 1;
        } else if matches!(self.task, Task::Searching | Task::FollowingMarks) {
            if let Some(way) = navigator.marked_way_out(senses, chance)
                && chance.percent(dials.trust)
            {
                self.task = Task::FollowingMarks;
                return navigator.step(way);
            }
            if self.task == Task::FollowingMarks {
                self.task = Task::Searching;
                self.head_outwards(navigator);
            }
        }
        self.wander(navigator, senses, chance)
    }

    /// Attacks an enemy beside her, or else makes for where she last met one, and roams on from there.
    fn raid(&mut self, navigator: &mut Navigator, senses: &Senses, chance: &mut Chance) -> Action {
        if let Some(way) = way_to_attack(senses) {
            self.met_enemy = None;
            self.head_outwards(navigator);
            return navigator.step(way);
        }
        if let Some(place) = self.met_enemy {
            if let Some(action) = navigator.approach(place, RAIDING_PATIENCE, senses, chance) {
                return action;
            }
            self.met_enemy = None;
            self.head_outwards(navigator);
        }
        self.wander(navigator, senses, chance)
    }

    /// Steps along her present leg, or else along a new one. The two tries are written out, as this is a hot path.
    #[inline(always)]
    fn wander(&mut self, navigator: &mut Navigator, senses: &Senses, chance: &mut Chance) -> Action {
        if let Some(action) = navigator.approach(self.waypoint, WANDERING_PATIENCE, senses, chance) {
            return action;
        }
        self.veer(navigator, chance);
        if let Some(action) = navigator.approach(self.waypoint, WANDERING_PATIENCE, senses, chance) {
            return action;
        }
        self.veer(navigator, chance);
        Action::Wait
    }

    /// She turns a little at the end of a leg, and widely where rock is in the way.
    fn veer(&mut self, navigator: &mut Navigator, chance: &mut Chance) {
        let widest_turn = if navigator.place() == self.waypoint { 2 } else { 12 };
        self.head(self.bearing.veered(widest_turn, chance), navigator);
    }

    fn head_outwards(&mut self, navigator: &mut Navigator) {
        self.head(Bearing::of(navigator.place()), navigator);
    }

    fn head(&mut self, bearing: Bearing, navigator: &mut Navigator) {
        self.bearing = bearing;
        self.waypoint = navigator.place().shifted(bearing.reach(LEG_CELLS));
        navigator.end_detour();
    }
}

/// Whether her trail is longer than `range`. One that is walled off stops growing, so it counts as too long.
#[inline]
fn is_beyond(range: u32, senses: &Senses) -> bool {
    senses.trail_length() > range || senses.step_back().is_none()
}

/// A way to step aside, if `action` would walk into an enemy.
fn way_round_enemy(action: Action, senses: &Senses, chance: &mut Chance) -> Option<Direction> {
    let (Action::Move(way) | Action::MarkAndMove(way)) = action else { return None };
    if senses.beside(way).enemies() == 0 || chance.percent(DARING) {
        return None;
    }
    sidestep(way, senses, chance)
}

/// What is to be done at home before going out again.
fn chore(senses: &Senses) -> Option<Action> {
    if let Some(unloading) = next_unloading(senses) {
        Some(unloading)
    } else if senses.wounded() {
        Some(Action::Heal)
    } else if senses.order() == Order::Home {
        Some(Action::Wait)
    } else {
        None
    }
}

/// Every recruiter asks this on every step, so it uses `&` and `|`, which don't branch.
#[inline]
fn carries_what_is_wanted(senses: &Senses) -> bool {
    let is_wanted = |resource| (senses.carried(resource) > 0) & wants(senses.order(), resource);
    is_wanted(Resource::Food) | is_wanted(Resource::Points)
}

/// Takes what is wanted from this cell, or steps to where some lies.
#[inline]
fn harvest(navigator: &mut Navigator, senses: &Senses, chance: &mut Chance) -> Option<Action> {
    let order = senses.order();
    let wanted_on =
        |patch: Patch| Resource::ALL.into_iter().find(|&resource| patch.units(resource) > 0 && wants(order, resource));
    if let Some(resource) = wanted_on(senses.here()) {
        return Some(Action::Take(resource));
    }
    let is_promising = |way: &Direction| wanted_on(senses.beside(*way)).is_some() && !senses.beside(*way).is_blocked();
    // She draws from chance only if there is a way to choose.
    if !Direction::ALL.iter().any(is_promising) {
        return None;
    }
    let way = ways_from_random_start(chance).find(is_promising)?;
    Some(navigator.step(way))
}
