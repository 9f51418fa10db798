//! A commander's duty: keep a post or make rounds, fight what comes near, and pass orders on.

use super::roles::{CommanderStyle, Role};
use super::siege::is_siege_ground;
use crate::basics::chance::Chance;
use crate::basics::grid::Cell;
use crate::battle::{Action, Caste, Order, Senses};
use crate::brains::common::{Bearing, HOME, Navigator};

/// A call older than this has not come by an unbroken chain.
const OUT_OF_TOUCH_TICKS: u32 = 12;
/// How long a commander stays to pass on `home` before following the workers.
const LINGER_TICKS: u16 = 50;
/// How long one duty must last for earlier stalking to be forgotten.
const QUIET_TICKS: u16 = 160;
/// How long enemies are stalked without a fight before they are taken to be out of reach.
const STALEMATE_TICKS: u16 = 100;
/// How far from its post a commander gives chase.
const LEASH_CELLS: u32 = 24;
/// The rounds as a guard after hatching, and after the last sign of a siege.
const RALLY_ROUNDS: u8 = 4;
/// How far an escort walks on beyond the last mark.
const TRAIL_GAP_CELLS: i32 = 16;
/// The steps along rock after which a commander takes up its post where it stands.
const MARCHING_PATIENCE: u16 = 60;
/// How far a post moves at a time: outwards on a raid, and inwards when the queen's call doesn't reach it.
const ADVANCE_CELLS: i32 = 30;
const RETREAT_CELLS: u32 = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Duty {
    Resting,
    Marching,
    OnPost,
    /// It is on the way back from a round, and still ready to fight.
    Rounding,
    Chasing,
    /// It goes to its post, heedless of enemies, after a chase that led too far or nowhere.
    Withdrawing,
    Lingering,
    Returning,
}

pub struct CommanderPlan {
    calling: Role,
    /// The rounds that it makes as a guard before it takes up its calling.
    guard_rounds: u8,
    duty: Duty,
    post: Cell,
    /// The ticks spent on the present duty.
    ticks: u16,
    /// The ticks spent stalking enemies since the last fight or quiet spell.
    stalked: u16,
    /// Whether it has seen an enemy since it chose this post.
    seen_enemy: bool,
}

impl CommanderPlan {
    pub fn new(style: &CommanderStyle, senses: &Senses, chance: &mut Chance) -> Self {
        let calling = match style.roles {
            // A pick would use up a draw, even from one role.
            &[only] => only,
            roles => chance.pick(roles).unwrap_or(Role::Picket),
        };
        // `gather` is the first order, and the order of a queen who is hard pressed.
        let guard_rounds =
            if senses.order() == Order::Gather { style.guard_rounds } else { style.guard_rounds.min(RALLY_ROUNDS) };
        Self { calling, guard_rounds, duty: Duty::Resting, post: HOME, ticks: 0, stalked: 0, seen_enemy: false }
    }

    pub fn doing(&self) -> &'static str {
        match self.duty {
            Duty::Resting => "at home",
            Duty::Marching => self.role().on_its_way(),
            Duty::OnPost => self.role().on_post(),
            Duty::Rounding if self.role() == Role::Courier => "fetching the latest order",
            Duty::Rounding => self.role().on_its_way(),
            Duty::Chasing => "attacking",
            Duty::Withdrawing => "falling back to its post",
            Duty::Lingering => "passing on the call home",
            Duty::Returning => "going home",
        }
    }

    pub fn serve(
        &mut self,
        style: &CommanderStyle,
        navigator: &mut Navigator,
        senses: &Senses,
        chance: &mut Chance,
    ) -> Action {
        self.ticks = self.ticks.saturating_add(1);
        if !senses.last_action_worked() || self.ticks > QUIET_TICKS {
            self.stalked = 0;
        }
        if let Some(action) = self.go_home_if_needed(navigator, senses, chance) {
            return action;
        }
        if self.duty == Duty::Rounding && senses.at_home() {
            self.guard_rounds = self.guard_rounds.saturating_sub(1);
            self.begin(Duty::Resting);
        }
        if matches!(self.duty, Duty::Resting | Duty::Lingering | Duty::Returning) {
            self.set_out(navigator, senses, chance);
        }
        if style.guard_rounds > 0 && is_siege_ground(navigator.place()) && sees_commander(senses) {
            self.guard_rounds = self.guard_rounds.max(RALLY_ROUNDS);
        }
        if let Some(action) = self.attack(navigator, senses, chance) {
            return action;
        }
        if self.duty == Duty::OnPost {
            self.reconsider_post(navigator, senses, chance);
        }
        match self.duty {
            Duty::OnPost => Action::Wait,
            Duty::Rounding if senses.at_home() => Action::Wait,
            Duty::Rounding => navigator.retrace(false, senses, chance),
            _ => self.march(navigator, senses, chance),
        }
    }

    fn role(&self) -> Role {
        if self.guard_rounds > 0 { Role::Guard } else { self.calling }
    }

    fn set_out(&mut self, navigator: &mut Navigator, senses: &Senses, chance: &mut Chance) {
        if self.role() == Role::Hunter && self.seen_enemy {
            self.march_to(self.post, navigator);
        } else {
            self.move_post(Bearing::random(chance), navigator, senses, chance);
        }
    }

    fn march(&mut self, navigator: &mut Navigator, senses: &Senses, chance: &mut Chance) -> Action {
        if self.role() == Role::Escort
            && self.duty == Duty::Marching
            && let Some(direction) = navigator.marked_way_out(senses, chance)
        {
            self.post = navigator.place().shifted(Bearing::of(navigator.place()).reach(TRAIL_GAP_CELLS));
            return navigator.step(direction);
        }
        if let Some(action) = navigator.approach(self.post, MARCHING_PATIENCE, senses, chance) {
            return action;
        }
        self.post = navigator.place();
        self.begin(Duty::OnPost);
        Action::Wait
    }

    /// Goes home if it is wounded or called, and gives `None` otherwise.
    fn go_home_if_needed(&mut self, navigator: &mut Navigator, senses: &Senses, chance: &mut Chance) -> Option<Action> {
        let is_recalled = senses.order() == Order::Home;
        if !is_recalled && !senses.wounded() {
            return None;
        }
        if senses.at_home() {
            self.begin(Duty::Resting);
            return Some(if senses.wounded() { Action::Heal } else { Action::Wait });
        }
        if is_recalled && self.duty != Duty::Returning {
            self.begin(Duty::Lingering);
            if self.ticks < LINGER_TICKS {
                return Some(Action::Wait);
            }
        }
        self.begin(Duty::Returning);
        Some(navigator.retrace(false, senses, chance))
    }

    fn attack(&mut self, navigator: &mut Navigator, senses: &Senses, chance: &mut Chance) -> Option<Action> {
        if self.duty == Duty::Withdrawing {
            return None;
        }
        let Some(enemy) = senses.nearest_enemy().filter(|enemy| enemy.caste != Caste::Queen) else {
            if self.duty == Duty::Chasing {
                self.march_to(self.post, navigator);
            }
            return None;
        };
        self.seen_enemy = true;
        self.stalked += 1;
        if self.stalked > STALEMATE_TICKS {
            // Two commanders with rock between them would otherwise watch each other for good.
            self.stalked = 0;
            let bearing = Bearing::of(self.post).veered(6, chance);
            self.move_post(bearing, navigator, senses, chance);
            self.begin(Duty::Withdrawing);
            return None;
        }
        self.chase(navigator.place().shifted(enemy.offset), navigator, senses, chance)
    }

    /// A step towards `prey`. The commander withdraws instead if rock is in the way, or its leash has run out.
    fn chase(&mut self, prey: Cell, navigator: &mut Navigator, senses: &Senses, chance: &mut Chance) -> Option<Action> {
        let place = navigator.place();
        // A commander that meets an enemy on its way makes its stand there.
        let is_far_from_post = !place.within(LEASH_CELLS, self.post);
        if self.duty == Duty::Rounding || (self.duty == Duty::Marching && is_far_from_post) {
            self.post = place;
        }
        self.begin(Duty::Chasing);
        navigator.end_detour();
        let step = navigator.approach(prey, 0, senses, chance);
        let is_held_back = senses.order() != Order::Raid && !place.within(LEASH_CELLS, self.post);
        if step.is_none() || is_held_back {
            navigator.stand();
            self.begin(Duty::Withdrawing);
            return None;
        }
        step
    }

    fn reconsider_post(&mut self, navigator: &mut Navigator, senses: &Senses, chance: &mut Chance) {
        let role = self.role();
        let outwards = Bearing::of(self.post);
        let is_out_of_touch = senses.call_age().is_some_and(|age| age > OUT_OF_TOUCH_TICKS);
        // A hunter is on a raid whatever the order, and needs nobody's word.
        let is_hunter = role == Role::Hunter;
        if senses.order() == Order::Raid && !is_hunter {
            let onwards = outwards.veered(9, chance);
            self.march_to(self.post.shifted(onwards.reach(ADVANCE_CELLS)), navigator);
        } else if role.makes_rounds() {
            self.begin(Duty::Rounding);
        } else if is_out_of_touch && !is_hunter && !self.post.within(RETREAT_CELLS, HOME) {
            let inwards = outwards.turned(16);
            self.march_to(self.post.shifted(inwards.reach(RETREAT_CELLS as i32)), navigator);
        } else if self.ticks > role.patience_ticks(self.seen_enemy) {
            // Hunters all circle clockwise, so as not to search the same ground twice.
            let points = if is_hunter { chance.between(2, 4) } else { chance.between(-3, 3) };
            self.move_post(outwards.turned(points), navigator, senses, chance);
        }
    }

    fn move_post(&mut self, bearing: Bearing, navigator: &mut Navigator, senses: &Senses, chance: &mut Chance) {
        self.seen_enemy = false;
        self.march_to(self.role().post(bearing, senses, chance), navigator);
    }

    fn march_to(&mut self, post: Cell, navigator: &mut Navigator) {
        self.post = post;
        self.begin(Duty::Marching);
        navigator.end_detour();
    }

    fn begin(&mut self, duty: Duty) {
        if self.duty != duty {
            self.duty = duty;
            self.ticks = 0;
        }
    }
}

fn sees_commander(senses: &Senses) -> bool {
    senses.nearest_enemy().is_some_and(|enemy| enemy.caste == Caste::Commander)
}
