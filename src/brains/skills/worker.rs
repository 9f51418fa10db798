//! A worker's round: out, find, fill up, home, unload.

use super::finds::{FindMemory, Finds, wants};
use super::navigator::{Bearing, HOME, Navigator, SIEGE_CELLS};
use crate::basics::chance::Chance;
use crate::basics::grid::{Cell, Direction};
use crate::battle::{Action, Order, Patch, Senses};
use crate::brains::dials::Dials;
use crate::map::Resource;

/// The cells between two changes of heading.
const LEG_CELLS: i32 = 14;
/// The steps along rock after which a wanderer picks another heading.
const WANDERING_PATIENCE: u16 = 12;
/// The steps that a worker with half a load spends looking for more.
const GLEANING_STEPS: u8 = 14;
/// A find this many steps away is always given up for the marks, a nearer one less often. So the
/// colony drifts to its nearest finds.
const TOO_FAR_STEPS: u32 = 600;

/// Higher counts smell no stronger, or an old highway would drown out every new trail.
const STRONGEST_SCENT: u32 = 4;

/// How one brain's workers differ from another's.
pub struct WorkerStyle {
    /// The trail length at which a worker gives up and turns back.
    pub range: u32,
    pub remembers: FindMemory,
    /// Whether she steps aside from enemies near home, where they are most likely commanders.
    pub wary: bool,
}

/// A constant, so that no brain pays for a skill that it lacks.
pub trait Workers {
    const WORKERS: WorkerStyle;
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(u8)]
enum Task {
    #[default]
    Resting,
    /// Pays no heed to marks.
    Scouting,
    Searching,
    FollowingMarks,
    /// Walking back to a find that she remembers.
    Revisiting(Resource),
    Harvesting,
    Raiding,
    Recalled,
    Returning,
    /// Returning from a good find, and marking the way.
    Recruiting,
}

#[derive(Default)]
pub struct WorkerPlan {
    task: Task,
    bearing: Bearing,
    waypoint: Cell,
    gleaned: u8,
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
        if S::WORKERS.wary && navigator.place().within(SIEGE_CELLS, HOME) {
            return dodge(action, navigator, senses, chance).unwrap_or(action);
        }
        action
    }

    fn set_out<S: Workers>(&mut self, dials: &Dials, navigator: &mut Navigator, senses: &Senses, chance: &mut Chance) {
        self.task = match senses.order() {
            Order::Raid => Task::Raiding,
            // She has come back empty-handed, so the trails may be stale.
            _ if self.task == Task::Returning && chance.percent(50) => Task::Scouting,
            _ if chance.percent(dials.explore) => Task::Scouting,
            _ => Task::Searching,
        };
        self.gleaned = 0;
        self.head(Bearing::random(chance), navigator);
        if S::WORKERS.remembers != FindMemory::Nothing && self.task == Task::Searching {
            self.revisit(navigator, senses, chance);
        }
    }

    fn revisit(&mut self, navigator: &mut Navigator, senses: &Senses, chance: &mut Chance) {
        let find = self.finds.pick(senses.order(), chance);
        if let Some((resource, place)) = find.filter(|(_, place)| chance.below(TOO_FAR_STEPS) > place.steps_to(HOME)) {
            (self.task, self.waypoint) = (Task::Revisiting(resource), place);
            navigator.end_detour();
        }
    }

    /// Decides whether it is time to turn back.
    #[inline]
    fn review<S: Workers>(&mut self, navigator: &Navigator, senses: &Senses) {
        let (order, load, range) = (senses.order(), senses.load(), S::WORKERS.range);
        if senses.wounded() || !senses.last_action_worked() && self.task != Task::Harvesting {
            self.met_enemy = Some(navigator.place());
        }
        // A trail that is walled off stops growing, so its length would never turn her back.
        let is_beyond = |range| senses.trail_length() > range || senses.step_back().is_none();
        self.task = match self.task {
            _ if load >= senses.rules().capacity => Task::Recruiting,
            _ if senses.wounded() || self.gleaned > GLEANING_STEPS => Task::Returning,
            _ if order == Order::Home => Task::Recalled,
            _ if order == Order::Raid && (load > 0 || is_beyond(2 * range)) => Task::Returning,
            _ if order == Order::Raid => Task::Raiding,
            Task::Raiding | Task::Recalled => Task::Searching,
            task if is_beyond(range) && task != Task::Harvesting => Task::Returning,
            _ => return,
        };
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
                && let Some(action) = navigator.approach(self.waypoint, 80, senses, chance)
            {
                return action;
            }
            // A zone is eaten away from the near side, so what is left of it lies farther out.
            self.task = Task::Searching;
            self.head(Bearing::of(navigator.place()), navigator);
            self.revisit(navigator, senses, chance);
        }
        if self.task == Task::Harvesting {
            self.gleaned += 1;
        } else if matches!(self.task, Task::Searching | Task::FollowingMarks) {
            let trusted = marked_way_out(navigator, senses, chance).filter(|_| chance.percent(dials.trust));
            if let Some(direction) = trusted {
                self.task = Task::FollowingMarks;
                return navigator.step(direction);
            }
            if self.task == Task::FollowingMarks {
                self.task = Task::Searching;
                self.head(Bearing::of(navigator.place()), navigator);
            }
        }
        self.wander(navigator, senses, chance)
    }

    fn raid(&mut self, navigator: &mut Navigator, senses: &Senses, chance: &mut Chance) -> Action {
        let open_to_attack = |patch: Patch| patch.enemies() > 0 && !patch.is_blocked();
        if let Some(direction) = Direction::ALL.into_iter().find(|&way| open_to_attack(senses.beside(way))) {
            self.met_enemy = None;
            self.head(Bearing::of(navigator.place()), navigator);
            return navigator.step(direction);
        }
        if let Some(action) = self.met_enemy.and_then(|place| navigator.approach(place, 60, senses, chance)) {
            return action;
        }
        if self.met_enemy.take().is_some() {
            self.head(Bearing::of(navigator.place()), navigator);
        }
        self.wander(navigator, senses, chance)
    }

    #[inline(always)]
    fn wander(&mut self, navigator: &mut Navigator, senses: &Senses, chance: &mut Chance) -> Action {
        navigator.approach(self.waypoint, WANDERING_PATIENCE, senses, chance).unwrap_or_else(|| {
            self.veer(navigator, chance);
            navigator.approach(self.waypoint, WANDERING_PATIENCE, senses, chance).unwrap_or_else(|| {
                self.veer(navigator, chance);
                Action::Wait
            })
        })
    }

    /// A little at the end of a leg, and widely where rock is in the way.
    fn veer(&mut self, navigator: &mut Navigator, chance: &mut Chance) {
        let widest_turn = if navigator.place() == self.waypoint { 2 } else { 12 };
        self.head(self.bearing.turned(chance.between(-widest_turn, widest_turn)), navigator);
    }

    fn head(&mut self, bearing: Bearing, navigator: &mut Navigator) {
        self.bearing = bearing;
        self.waypoint = navigator.place().shifted(bearing.reach(LEG_CELLS));
        navigator.end_detour();
    }
}

/// A sidestep, if `action` would walk into an enemy.
fn dodge(action: Action, navigator: &mut Navigator, senses: &Senses, chance: &mut Chance) -> Option<Action> {
    let (Action::Move(way) | Action::MarkAndMove(way)) = action else { return None };
    // Now and then she takes her chance, or an enemy that stands on her trail would hold her for good.
    if senses.beside(way).enemies() == 0 || chance.percent(5) {
        return None;
    }
    let side = if chance.percent(50) { 1 } else { 3 };
    let is_clear = |way: &Direction| !senses.beside(*way).is_blocked() && senses.beside(*way).enemies() == 0;
    [side, 4 - side, 2].map(|quarters| way.turned(quarters)).into_iter().find(is_clear).map(|way| navigator.step(way))
}

/// What is to be done at home before going out again.
fn chore(senses: &Senses) -> Option<Action> {
    let unload = Resource::ALL.into_iter().rev().find(|&resource| senses.carried(resource) > 0).map(Action::Drop);
    unload.or(senses.wounded().then_some(Action::Heal)).or((senses.order() == Order::Home).then_some(Action::Wait))
}

#[inline]
fn carries_what_is_wanted(senses: &Senses) -> bool {
    let is_wanted = |resource| (senses.carried(resource) > 0) & wants(senses.order(), resource);
    is_wanted(Resource::Food) | is_wanted(Resource::Points)
}

/// Takes what is wanted from this cell, or steps to where some lies.
#[inline]
fn harvest(navigator: &mut Navigator, senses: &Senses, chance: &mut Chance) -> Option<Action> {
    let order = senses.order();
    let wanted = |patch: Patch| Resource::ALL.into_iter().find(|&kind| patch.units(kind) > 0 && wants(order, kind));
    if let Some(resource) = wanted(senses.here()) {
        return Some(Action::Take(resource));
    }
    let promising = |way: &Direction| wanted(senses.beside(*way)).is_some() && !senses.beside(*way).is_blocked();
    if !Direction::ALL.iter().any(promising) {
        return None;
    }
    let first = Direction::from_bits(chance.bits());
    (0..4).map(|quarters| first.turned(quarters)).find(promising).map(|direction| navigator.step(direction))
}

/// A marked neighbour, drawn by its count. Only those that lead away from home are considered,
/// because the tangle of marks near the anthill would otherwise lead in circles.
#[inline(always)]
pub fn marked_way_out(navigator: &Navigator, senses: &Senses, chance: &mut Chance) -> Option<Direction> {
    let (marks, (x, y)) = (senses.marks_beside(STRONGEST_SCENT)?, navigator.place().xy());
    let leads_out = [y <= 0, x >= 0, y >= 0, x <= 0];
    let mut total = 0;
    let scents: [u32; 4] = std::array::from_fn(|way| {
        total += marks[way] * u32::from(leads_out[way] & !navigator.came_from(Direction::ALL[way]));
        total
    });
    if total == 0 || navigator.on_detour() {
        return None;
    }
    let ticket = chance.below(total);
    Some(Direction::from_bits(scents.into_iter().map(|so_far| u64::from(so_far <= ticket)).sum()))
}
