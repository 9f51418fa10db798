//! A commander's duty: go where its calling and the flags send it, and fight what it meets.

use super::doctrine::{Calling, Doctrine, is_news_scarce};
use super::scout::Scout;
use super::walker::{Drift, Walker};
use crate::basics::chance::Chance;
use crate::basics::grid::Cell;
use crate::battle::{Action, Caste, Flag, Order, Senses};
use crate::brains::common::{Bearing, HOME};
use crate::brains::dials::Dials;

/// How far from where it first saw them it follows enemies.
const LEASH_CELLS: u32 = 20;
/// How long enemies are stalked without a fight before they are taken to be out of reach, and then ignored.
const STALEMATE_TICKS: u16 = 60;
/// How long a commander stays to pass on `home` before following the workers.
const LINGER_TICKS: u16 = 30;
/// The most that a soldier waits for its wave. Where workers follow trails, a fight moves on sooner.
const MUSTER_TICKS: u16 = 200;
const MUSTER_TICKS_WITH_TRAILS: u16 = 50;
/// How far from home a wave musters, and how loosely.
const MUSTER_CELLS: i32 = 16;
const MUSTER_SCATTER_CELLS: i32 = 5;
/// How far from a flag those who are sent to it stand.
const POST_SCATTER_CELLS: i32 = 8;
/// The widest gap between two links of a chain.
const LINK_CELLS: i32 = 9;
/// A link with no flag to go by stops no nearer to home than this.
const FIRST_LINK_STEPS: u32 = 20;
/// A roaming commander stops at a heap that is so far from home, and so far from its last post.
const FAR_HEAP_STEPS: u32 = 70;
const LAST_POST_CELLS: u32 = 24;
/// Farther out than this, a wound is not worth the walk home.
const HEALING_STEPS: u32 = 60;
/// A road shorter than this needs no guard at its end.
const SAFE_CELLS: u32 = 60;
/// How far away the war flag can be and still call a reserve, and one who has other work.
const RESERVE_CELLS: u32 = 110;
const NEAR_CELLS: u32 = 20;
/// The chance in percent that a reserve sets out for a war flag that is farther than that.
const ANSWERS_A_FAR_WAR: u32 = 30;
/// How long a soldier holds the place that it was sent to before another flag can call it away.
const HOLDING_TICKS: u16 = 40;
/// How far out soldiers look for a supply line.
const NEAREST_HUNTING_CELLS: i32 = 100;
const FARTHEST_HUNTING_CELLS: i32 = 160;
/// How far an escort or a hunter walks with no flag to go by.
const RANGE_STEPS: u32 = 220;
/// How far from the anthill a guard stands at most, and for how long.
const GUARD_CELLS: i32 = 20;
const GUARD_TICKS: u16 = 400;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Duty {
    Resting,
    Mustering,
    /// It marches to where the war flag stood when it set out.
    Charging,
    Marching,
    /// It walks along the marks, or on its own heading.
    Roaming,
    OnPost,
    /// It stands at the mound, which every trail leads to.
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
    /// The ticks that it has spent on the present duty.
    ticks: u16,
    /// The ticks that it has stalked enemies since the last fight.
    stalked: u16,
    scout: Scout,
}

impl Commander {
    pub fn new(doctrine: &Doctrine, dials: &Dials, walker: &Walker, senses: &Senses, chance: &mut Chance) -> Self {
        Self {
            calling: draw_calling(doctrine, dials, senses, chance),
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
        if self.chase.is_some() && self.duty != Duty::Healing {
            return "attacking";
        }
        match (self.duty, self.calling) {
            (Duty::Healing, _) => "going home to heal",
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
        let is_called_home = walker.order() == Order::Home;
        if is_healing && walker.walked() < HEALING_STEPS {
            self.duty = Duty::Healing;
        } else if !is_called_home {
            self.heed_war_flag(walker, chance);
        } else if !matches!(self.duty, Duty::Lingering | Duty::Returning) {
            self.take_up(Duty::Lingering, walker.place(), walker);
        }
        let may_fight = !is_called_home && !matches!(self.duty, Duty::Healing | Duty::Lingering);
        if may_fight && let Some(action) = self.attack(walker, senses, chance) {
            return action;
        }
        if self.ticks > self.patience_ticks(senses) {
            self.end_duty(walker, chance);
        }
        self.go_on(dials, walker, senses, chance)
    }

    fn take_up(&mut self, duty: Duty, post: Cell, walker: &mut Walker) {
        self.duty = duty;
        self.post = post;
        self.ticks = 0;
        walker.forget_detour();
    }

    fn charge(&mut self, war: Cell, walker: &mut Walker, chance: &mut Chance) {
        self.take_up(Duty::Charging, scattered(war, POST_SCATTER_CELLS, chance), walker);
    }

    fn set_out(&mut self, dials: &Dials, walker: &mut Walker, senses: &Senses, chance: &mut Chance) {
        walker.head(Bearing::random(chance));
        self.war = walker.flag(Flag::War);
        if self.calling == Calling::Scout {
            self.scout = Scout::setting_out(walker, chance);
            self.take_up(Duty::Scouting, HOME, walker);
        } else if is_news_scarce(senses.rules()) && chance.percent(share_of_guards(self.war)) {
            self.take_up(Duty::Guarding, scattered(HOME, GUARD_CELLS, chance), walker);
        } else if self.calling == Calling::Soldier {
            self.set_out_as_soldier(dials, walker, chance);
        } else if self.calling == Calling::Reserve
            && let Some(war) = self.war
            && (war.within(RESERVE_CELLS, HOME) || chance.percent(ANSWERS_A_FAR_WAR))
        {
            self.charge(war, walker, chance);
        } else {
            self.set_out_along_road(walker, senses, chance);
        }
    }

    fn set_out_as_soldier(&mut self, dials: &Dials, walker: &mut Walker, chance: &mut Chance) {
        match self.war {
            Some(war) if dials.wave > 1 => {
                let muster = HOME.shifted(Bearing::of(war).reach(MUSTER_CELLS));
                self.take_up(Duty::Mustering, scattered(muster, MUSTER_SCATTER_CELLS, chance), walker);
            }
            Some(war) => self.charge(war, walker, chance),
            None => {
                let bearing = Bearing::random(chance);
                let cells = chance.between(NEAREST_HUNTING_CELLS, FARTHEST_HUNTING_CELLS);
                self.take_up(Duty::Marching, HOME.shifted(bearing.reach(cells)), walker);
            }
        }
    }

    fn set_out_along_road(&mut self, walker: &mut Walker, senses: &Senses, chance: &mut Chance) {
        if let Some(end) = walker.flag(Flag::Forage)
            && !end.within(SAFE_CELLS, HOME)
        {
            let post = if self.calling == Calling::Link {
                post_in_chain(end, senses, chance)
            } else {
                scattered(end, POST_SCATTER_CELLS, chance)
            };
            self.take_up(Duty::Marching, post, walker);
        } else {
            self.take_up(Duty::Roaming, HOME, walker);
        }
    }

    fn heed_war_flag(&mut self, walker: &mut Walker, chance: &mut Chance) {
        let Some(war) = walker.flag(Flag::War) else { return };
        let has_moved = Some(war) != self.war;
        if has_moved && self.is_free_for(war, walker.place()) {
            self.war = Some(war);
            self.charge(war, walker, chance);
        }
    }

    /// Whether a commander at `place` answers a war flag that has moved to `war`.
    fn is_free_for(&self, war: Cell, place: Cell) -> bool {
        let is_busy = matches!(self.duty, Duty::Guarding | Duty::Healing) || self.chase.is_some();
        let has_nearer_battle = self.duty == Duty::Charging && place.steps_to(self.post) < place.steps_to(war);
        if is_busy || has_nearer_battle {
            return false;
        }
        match self.calling {
            Calling::Reserve => war.within(RESERVE_CELLS, place),
            Calling::Soldier => self.duty != Duty::OnPost || self.ticks > HOLDING_TICKS,
            Calling::Escort | Calling::Link => war.within(NEAR_CELLS, place),
            Calling::Scout => false,
        }
    }

    fn attack(&mut self, walker: &mut Walker, senses: &Senses, chance: &mut Chance) -> Option<Action> {
        let place = walker.place();
        // A step that failed has most likely met an enemy, so the chase counts as new from here.
        if !senses.last_action_worked() {
            self.stalked = 0;
            if self.chase.is_some() {
                self.chase = Some(place);
            }
        }
        if self.stalked >= STALEMATE_TICKS {
            self.ignore_enemies();
            return None;
        }
        let Some(enemy) = senses.nearest_enemy().filter(|enemy| enemy.caste != Caste::Queen) else {
            self.chase = None;
            return None;
        };
        let began = *self.chase.get_or_insert(place);
        self.stalked = if began.within(LEASH_CELLS, place) { self.stalked + 1 } else { STALEMATE_TICKS };
        walker.approach(place.shifted(enemy.offset), senses, chance)
    }

    /// After a stalemate, enemies are ignored for as long again. The duty ages faster, so the commander soon moves on.
    fn ignore_enemies(&mut self) {
        self.stalked = (self.stalked + 1) % (2 * STALEMATE_TICKS);
        self.ticks = self.ticks.saturating_add(4);
        self.chase = None;
    }

    /// How long it keeps to its present duty.
    fn patience_ticks(&self, senses: &Senses) -> u16 {
        match (self.duty, self.calling) {
            (Duty::Mustering, _) if is_news_scarce(senses.rules()) => MUSTER_TICKS_WITH_TRAILS,
            (Duty::Mustering, _) => MUSTER_TICKS,
            (Duty::Lingering, _) => LINGER_TICKS,
            (Duty::Guarding, _) => GUARD_TICKS,
            (Duty::OnPost, Calling::Link) => 80,
            (Duty::OnPost, Calling::Escort) => 40,
            (Duty::OnPost, _) => 60,
            _ => 900,
        }
    }

    /// Moves on from a duty that has lasted too long.
    fn end_duty(&mut self, walker: &mut Walker, chance: &mut Chance) {
        match self.duty {
            Duty::Returning | Duty::Healing | Duty::Resting | Duty::Scouting => {}
            Duty::Mustering => self.charge(self.war.unwrap_or(self.post), walker, chance),
            Duty::OnPost if self.calling == Calling::Soldier && walker.walked() < 2 * RANGE_STEPS => {
                walker.head(walker.outwards().veered(6, chance));
                self.take_up(Duty::Roaming, self.post, walker);
            }
            Duty::OnPost | Duty::Charging | Duty::Marching | Duty::Roaming | Duty::Guarding | Duty::Lingering => {
                self.duty = Duty::Returning;
            }
        }
    }

    fn go_on(&mut self, dials: &Dials, walker: &mut Walker, senses: &Senses, chance: &mut Chance) -> Action {
        match self.duty {
            Duty::Marching if self.calling == Calling::Soldier => self.march_out_to_hunt(walker, senses, chance),
            Duty::Charging | Duty::Marching => self.march_to_post(dials, walker, senses, chance),
            Duty::Mustering | Duty::OnPost | Duty::Guarding => self.keep_post(walker, senses, chance),
            Duty::Roaming => self.roam(dials, walker, senses, chance),
            Duty::Scouting => self.scout.go_on(walker, senses, chance),
            Duty::Lingering => Action::Wait,
            Duty::Returning | Duty::Healing | Duty::Resting => walker.retrace(false, senses, chance),
        }
    }

    /// Once it is far enough out, a soldier turns aside, so as to cross the rivals' roads.
    fn march_out_to_hunt(&mut self, walker: &mut Walker, senses: &Senses, chance: &mut Chance) -> Action {
        if let Some(action) = walker.explore(self.post, senses, chance) {
            return action;
        }
        walker.head(walker.outwards().turned_either_way(9, chance));
        self.take_up(Duty::Roaming, HOME, walker);
        Action::Wait
    }

    fn march_to_post(&mut self, dials: &Dials, walker: &mut Walker, senses: &Senses, chance: &mut Chance) -> Action {
        if let Some(action) = walker.travel(self.post, dials, senses, chance) {
            return action;
        }
        self.take_up(Duty::OnPost, walker.place(), walker);
        Action::Wait
    }

    /// Goes back to its post. If rock is in the way, the place where it stands becomes its post.
    fn keep_post(&mut self, walker: &mut Walker, senses: &Senses, chance: &mut Chance) -> Action {
        if let Some(action) = walker.approach(self.post, senses, chance) {
            return action;
        }
        self.post = walker.place();
        walker.stand()
    }

    /// Soldiers keep off their own trails and the others keep to them. All stop at a far heap, and a link anywhere.
    fn roam(&mut self, dials: &Dials, walker: &mut Walker, senses: &Senses, chance: &mut Chance) -> Action {
        let is_at_far_heap = senses.any_units()
            && walker.walked() > FAR_HEAP_STEPS
            && !walker.place().within(LAST_POST_CELLS, self.post);
        let may_stop_anywhere = self.calling == Calling::Link && walker.walked() > FIRST_LINK_STEPS;
        if is_at_far_heap || (may_stop_anywhere && chance.percent(1)) {
            self.take_up(Duty::OnPost, walker.place(), walker);
        } else if self.ticks > RANGE_STEPS as u16 {
            self.duty = Duty::Returning;
        }
        if self.calling == Calling::Soldier {
            walker.wander(Drift::MARCHING, senses, chance)
        } else {
            walker.follow_marks_or_wander(Drift::MARCHING, dials, senses, chance)
        }
    }
}

fn draw_calling(doctrine: &Doctrine, dials: &Dials, senses: &Senses, chance: &mut Chance) -> Calling {
    let main_share = (doctrine.main_share)(dials);
    let calling = if chance.percent(main_share) { doctrine.main_calling } else { doctrine.other_calling };
    if Scout::is_wanted(doctrine, dials, senses, chance) {
        Calling::Scout
    } else if calling == Calling::Link && dials.relays == 0 {
        Calling::Escort
    } else {
        calling
    }
}

/// The share, in percent, of the commanders setting out that stay as guards. A war at the mound calls for many more.
fn share_of_guards(war: Option<Cell>) -> u32 {
    let is_war_at_mound = war.is_some_and(|war| war.within(25, HOME));
    if is_war_at_mound { 50 } else { 8 }
}

/// A random cell up to so many `cells` from `place`.
fn scattered(place: Cell, cells: i32, chance: &mut Chance) -> Cell {
    let bearing = Bearing::random(chance);
    place.shifted(bearing.reach(chance.between(0, cells)))
}

/// One of the evenly spaced posts on the line from home to `end`.
fn post_in_chain(end: Cell, senses: &Senses, chance: &mut Chance) -> Cell {
    let spacing = LINK_CELLS.min(senses.rules().commander_radius as i32).max(1);
    let posts = (end.distance_squared(HOME).isqrt() as i32 / spacing).max(1);
    // The farther of two draws favours the posts where the queen is not heard. A draw past the end guards the heap.
    let first_draw = chance.between(posts / 3, posts + 3);
    let second_draw = chance.between(posts / 3, posts + 3);
    let post = first_draw.max(second_draw).min(posts);
    let (east, south) = end.xy();
    Cell::new(east * post / posts, south * post / posts)
}
