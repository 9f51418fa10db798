//! A commander's duty: go where its calling and the flags send it, and fight what it meets.

use super::doctrine::{Calling, Doctrine};
use super::forager::Forager;
use super::scout::Scout;
use super::walker::Walker;
use crate::basics::chance::Chance;
use crate::basics::grid::Cell;
use crate::battle::{Action, Caste, Flag, Order, Senses};
use crate::brains::dials::Dials;
use crate::brains::skills::{Bearing, HOME};

/// How far from where it first saw them it follows enemies.
const LEASH_CELLS: u32 = 20;
/// How long enemies are stalked without a fight before they are taken to be out of reach, and then ignored.
const STALEMATE_TICKS: u16 = 60;
/// How long a commander stays to pass on `home` before following the workers.
const LINGER_TICKS: u16 = 30;
/// The most that a soldier waits for its wave. Where workers follow trails, a fight moves on sooner.
const MUSTER_TICKS: u16 = 200;
const MUSTER_TICKS_WITH_TRAILS: u16 = 50;
const LINK_CELLS: i32 = 9;
/// Farther out than this, a wound is not worth the walk home.
const HEALING_STEPS: u32 = 60;
/// A road shorter than this needs no guard at its end.
const SAFE_CELLS: u32 = 60;
/// How far away the war flag can be and still call a reserve, and one who has other work.
const RESERVE_CELLS: u32 = 110;
const NEAR_CELLS: u32 = 20;
/// How long a soldier holds the place that it was sent to before another flag can call it away.
const HOLDING_TICKS: u16 = 40;
/// How far out soldiers look for a supply line.
const HUNTING_CELLS: [i32; 2] = [100, 160];
/// How far an escort or a hunter walks with no flag to go by.
const RANGE_STEPS: u32 = 220;
/// How far from the anthill a guard stands at most, and for how long.
const GUARD_CELLS: i32 = 20;
const GUARD_TICKS: u16 = 400;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Duty {
    Resting,
    Mustering,
    /// To the war flag, as it stood when it set out.
    Charging,
    Marching,
    /// Along the marks, or on its own heading.
    Roaming,
    OnPost,
    /// At the mound, which every trail leads to.
    Guarding,
    Scouting,
    Lingering,
    Returning,
    Healing,
}

pub struct Commander {
    calling: Calling,
    duty: Duty,
    post: Cell,
    /// The war flag that it has last acted on.
    war: Option<Cell>,
    /// Where the present chase began.
    chase: Option<Cell>,
    /// Ticks on the present duty, or on a post since the last enemy.
    ticks: u16,
    /// Ticks after enemies since the last fight.
    stalked: u16,
    scout: Scout,
}

impl Commander {
    pub fn new(doctrine: &Doctrine, dials: &Dials, walker: &Walker, senses: &Senses, chance: &mut Chance) -> Self {
        let calling = match doctrine.callings[usize::from(!chance.percent(dials.duty))] {
            _ if Scout::is_wanted(doctrine, dials, senses, chance) => Calling::Scout,
            Calling::Link if dials.relays == 0 => Calling::Escort,
            calling => calling,
        };
        Self {
            calling,
            duty: Duty::Resting,
            post: HOME,
            war: walker.flag(Flag::War),
            chase: None,
            ticks: 0,
            stalked: 0,
            scout: Scout::default(),
        }
    }

    pub fn doing(&self) -> &'static str {
        match (self.duty, self.calling) {
            (Duty::Healing, _) => "going home to heal",
            _ if self.chase.is_some() => "attacking",
            (Duty::Resting, _) => "at home",
            (Duty::Scouting, _) => self.scout.doing(),
            (Duty::Guarding, _) => "guarding the mound",
            (Duty::Mustering, _) => "waiting for its wave",
            (Duty::Charging, _) => "marching to the war flag",
            (Duty::Lingering, _) => "passing on the call home",
            (Duty::Marching | Duty::Roaming | Duty::Returning, Calling::Escort) => "escorting the workers",
            (Duty::Returning, _) => "going home for new orders",
            (Duty::Marching, Calling::Link) => "marching to its place in a chain",
            (Duty::OnPost, Calling::Link) => "relaying orders along its chain",
            (Duty::Roaming, Calling::Soldier) => "hunting for a supply line",
            (Duty::Marching | Duty::Roaming, _) => "marching to its post",
            (Duty::OnPost, _) => "standing guard",
        }
    }

    pub fn serve(&mut self, dials: &Dials, walker: &mut Walker, senses: &Senses, chance: &mut Chance) -> Action {
        self.ticks = self.ticks.saturating_add(1);
        let is_healing = senses.wounded() && dials.heal != 0;
        if senses.at_home() {
            if is_healing {
                return Action::Heal;
            }
            if walker.order() == Order::Home {
                self.duty = Duty::Resting;
                return Action::Wait;
            }
            if matches!(self.duty, Duty::Resting | Duty::Returning | Duty::Healing | Duty::Lingering) {
                self.set_out(dials, walker, senses, chance);
            }
        }
        match self.duty {
            _ if is_healing && walker.walked() < HEALING_STEPS => self.duty = Duty::Healing,
            Duty::Lingering | Duty::Returning if walker.order() == Order::Home => {}
            _ if walker.order() == Order::Home => self.take_up(Duty::Lingering, walker.place(), walker),
            _ => self.heed_war_flag(walker, chance),
        }
        if !matches!(self.duty, Duty::Healing | Duty::Lingering)
            && walker.order() != Order::Home
            && let Some(action) = self.attack(walker, senses, chance)
        {
            return action;
        }
        self.go_on(dials, walker, senses, chance)
    }

    fn take_up(&mut self, duty: Duty, post: Cell, walker: &mut Walker) {
        (self.duty, self.post, self.ticks) = (duty, post, 0);
        walker.forget_detour();
    }

    fn set_out(&mut self, dials: &Dials, walker: &mut Walker, senses: &Senses, chance: &mut Chance) {
        let forage = walker.flag(Flag::Forage).filter(|end| !end.within(SAFE_CELLS, HOME));
        let war = walker.flag(Flag::War);
        walker.head(Bearing::random(chance));
        self.war = war;
        let (duty, post) = match (self.calling, forage, war) {
            (Calling::Scout, ..) => {
                self.scout = Scout::setting_out(walker, chance);
                (Duty::Scouting, HOME)
            }
            _ if Forager::suits(senses.rules()) && chance.percent(share_of_guards(war)) => {
                (Duty::Guarding, scattered(HOME, GUARD_CELLS, chance))
            }
            (Calling::Soldier, _, Some(war)) if dials.wave > 1 => {
                let muster = HOME.shifted(Bearing::of(war).reach(16));
                (Duty::Mustering, scattered(muster, 5, chance))
            }
            (Calling::Soldier, _, Some(war)) => (Duty::Charging, scattered(war, 8, chance)),
            (Calling::Reserve, _, Some(war)) if war.within(RESERVE_CELLS, HOME) || chance.percent(30) => {
                (Duty::Charging, scattered(war, 8, chance))
            }
            (Calling::Soldier, ..) => {
                let [least, most] = HUNTING_CELLS;
                (Duty::Marching, HOME.shifted(Bearing::random(chance).reach(chance.between(least, most))))
            }
            (Calling::Link, Some(end), _) => (Duty::Marching, link_on(end, senses, chance)),
            (_, Some(end), _) => (Duty::Marching, scattered(end, 8, chance)),
            _ => (Duty::Roaming, HOME),
        };
        self.take_up(duty, post, walker);
    }

    /// A flag that has moved calls those who are free, and anyone who is near it.
    fn heed_war_flag(&mut self, walker: &mut Walker, chance: &mut Chance) {
        let Some(war) = walker.flag(Flag::War).filter(|&war| Some(war) != self.war) else { return };
        let is_free = match self.calling {
            _ if self.duty == Duty::Guarding => false,
            Calling::Reserve => war.within(RESERVE_CELLS, walker.place()),
            Calling::Soldier => self.duty != Duty::OnPost || self.ticks > HOLDING_TICKS,
            Calling::Escort | Calling::Link => war.within(NEAR_CELLS, walker.place()),
            Calling::Scout => false,
        };
        // It doesn't turn away from a battle that is nearer.
        let is_committed =
            self.duty == Duty::Charging && walker.place().steps_to(self.post) < walker.place().steps_to(war);
        if is_free && !is_committed && self.duty != Duty::Healing && self.chase.is_none() {
            self.war = Some(war);
            self.take_up(Duty::Charging, scattered(war, 8, chance), walker);
        }
    }

    fn attack(&mut self, walker: &mut Walker, senses: &Senses, chance: &mut Chance) -> Option<Action> {
        if !senses.last_action_worked() {
            self.stalked = 0;
            self.chase = self.chase.map(|_| walker.place());
        }
        if self.stalked >= STALEMATE_TICKS {
            self.stalked = (self.stalked + 1) % (2 * STALEMATE_TICKS);
            self.ticks = self.ticks.saturating_add(4);
            self.chase = None;
            return None;
        }
        let Some(enemy) = senses.nearest_enemy().filter(|enemy| enemy.caste != Caste::Queen) else {
            self.chase = None;
            return None;
        };
        let (place, began) = (walker.place(), *self.chase.get_or_insert(walker.place()));
        self.stalked = if began.within(LEASH_CELLS, place) { self.stalked + 1 } else { STALEMATE_TICKS };
        walker.approach(place.shifted(enemy.offset), senses, chance)
    }

    fn go_on(&mut self, dials: &Dials, walker: &mut Walker, senses: &Senses, chance: &mut Chance) -> Action {
        let patience = match (self.duty, self.calling) {
            (Duty::Mustering, _) if Forager::suits(senses.rules()) => MUSTER_TICKS_WITH_TRAILS,
            (Duty::Mustering, _) => MUSTER_TICKS,
            (Duty::Lingering, _) => LINGER_TICKS,
            (Duty::Guarding, _) => GUARD_TICKS,
            (Duty::OnPost, Calling::Link) => 80,
            (Duty::OnPost, Calling::Escort) => 40,
            (Duty::OnPost, _) => 60,
            _ => 900,
        };
        match self.duty {
            Duty::Returning | Duty::Healing | Duty::Resting | Duty::Scouting => {}
            Duty::Mustering if self.ticks > patience => {
                self.take_up(Duty::Charging, scattered(self.war.unwrap_or(self.post), 8, chance), walker)
            }
            Duty::OnPost
                if self.ticks > patience && self.calling == Calling::Soldier && walker.walked() < 2 * RANGE_STEPS =>
            {
                walker.head(Bearing::of(walker.place()).turned(chance.between(-6, 6)));
                self.take_up(Duty::Roaming, self.post, walker);
            }
            _ if self.ticks > patience => self.duty = Duty::Returning,
            _ => {}
        }
        match self.duty {
            Duty::Marching if self.calling == Calling::Soldier => {
                walker.explore(self.post, senses, chance).unwrap_or_else(|| {
                    walker.head(Bearing::of(walker.place()).turned(if chance.percent(50) { 9 } else { -9 }));
                    self.take_up(Duty::Roaming, HOME, walker);
                    Action::Wait
                })
            }
            Duty::Charging | Duty::Marching => walker.travel(self.post, dials, senses, chance).unwrap_or_else(|| {
                self.take_up(Duty::OnPost, walker.place(), walker);
                Action::Wait
            }),
            Duty::Mustering | Duty::OnPost | Duty::Guarding => {
                walker.approach(self.post, senses, chance).unwrap_or_else(|| {
                    self.post = walker.place();
                    walker.stand()
                })
            }
            Duty::Roaming => self.roam(dials, walker, senses, chance),
            Duty::Scouting => self.scout.go_on(walker, senses, chance),
            Duty::Lingering => Action::Wait,
            Duty::Returning | Duty::Healing | Duty::Resting => walker.retrace(false, senses, chance),
        }
    }

    /// Soldiers keep off their own trails and the others keep to them. All stop at a far heap.
    fn roam(&mut self, dials: &Dials, walker: &mut Walker, senses: &Senses, chance: &mut Chance) -> Action {
        let is_at_heap = senses.any_units() && walker.walked() > 70 && !walker.place().within(24, self.post);
        if is_at_heap || self.calling == Calling::Link && walker.walked() > 20 && chance.percent(1) {
            self.take_up(Duty::OnPost, walker.place(), walker);
        } else if self.ticks > RANGE_STEPS as u16 {
            self.duty = Duty::Returning;
        }
        let by_marks = (self.calling != Calling::Soldier).then(|| walker.follow_marks(dials, senses, chance));
        by_marks.flatten().unwrap_or_else(|| walker.wander(1, senses, chance))
    }
}

/// In percent of the commanders that set out. A war flag at the mound itself calls for many more.
fn share_of_guards(war: Option<Cell>) -> u32 {
    if war.is_some_and(|war| war.within(25, HOME)) { 50 } else { 8 }
}

fn scattered(place: Cell, cells: i32, chance: &mut Chance) -> Cell {
    place.shifted(Bearing::random(chance).reach(chance.between(0, cells)))
}

/// One of the evenly spaced posts on the line from home to `end`, more likely far out, where the queen is not heard.
fn link_on(end: Cell, senses: &Senses, chance: &mut Chance) -> Cell {
    let spacing = LINK_CELLS.min(senses.rules().commander_radius as i32).max(1);
    let posts = (end.distance_squared(HOME).isqrt() as i32 / spacing).max(1);
    // What is drawn past the end stands guard at the heap itself.
    let mut draw = || chance.between(posts / 3, posts + 3).min(posts);
    let (post, (east, south)) = (draw().max(draw()), end.xy());
    Cell::new(east * post / posts, south * post / posts)
}
