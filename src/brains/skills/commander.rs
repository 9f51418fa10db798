//! A commander's duty: keep a post or make rounds, fight what comes near, and pass orders on.

use super::navigator::{Bearing, HOME, Navigator, SIEGE_CELLS};
use super::roles::{CommanderStyle, Role};
use super::worker::marked_way_out;
use crate::basics::chance::Chance;
use crate::basics::grid::Cell;
use crate::battle::{Action, Caste, Order, Senses};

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

#[derive(Clone, Copy, PartialEq, Eq)]
enum Duty {
    Resting,
    Marching,
    OnPost,
    /// On the way back from a round, and still ready to fight.
    Rounding,
    Chasing,
    /// To the post, heedless of enemies, after a chase that led too far or nowhere.
    Withdrawing,
    Lingering,
    Returning,
}

pub struct CommanderPlan {
    calling: Role,
    /// Rounds as a guard before it takes up its calling.
    guard_rounds: u8,
    duty: Duty,
    post: Cell,
    /// Ticks spent on the present duty.
    ticks: u16,
    /// Ticks spent after enemies since the last fight or quiet spell.
    stalked: u16,
    /// Whether it has seen an enemy since it chose this post.
    seen_enemy: bool,
}

impl CommanderPlan {
    pub fn new(style: &CommanderStyle, senses: &Senses, chance: &mut Chance) -> Self {
        let calling = match style.roles {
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
        if let Some(action) = self.off_duty(navigator, senses, chance) {
            return action;
        }
        if self.duty == Duty::Rounding && senses.at_home() {
            self.guard_rounds = self.guard_rounds.saturating_sub(1);
            self.begin(Duty::Resting);
        }
        if matches!(self.duty, Duty::Resting | Duty::Lingering | Duty::Returning) {
            self.set_out(navigator, senses, chance);
        }
        if style.guard_rounds > 0 && navigator.place().within(SIEGE_CELLS, HOME) && sees_commander(senses) {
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
        if (self.role(), self.duty) == (Role::Escort, Duty::Marching)
            && let Some(direction) = marked_way_out(navigator, senses, chance)
        {
            self.post = navigator.place().shifted(Bearing::of(navigator.place()).reach(TRAIL_GAP_CELLS));
            return navigator.step(direction);
        }
        navigator.approach(self.post, 60, senses, chance).unwrap_or_else(|| {
            self.post = navigator.place();
            self.begin(Duty::OnPost);
            Action::Wait
        })
    }

    /// Healing, and the order `home`.
    fn off_duty(&mut self, navigator: &mut Navigator, senses: &Senses, chance: &mut Chance) -> Option<Action> {
        let recalled = senses.order() == Order::Home;
        if !recalled && !senses.wounded() {
            return None;
        }
        if senses.at_home() {
            self.begin(Duty::Resting);
            return Some(if senses.wounded() { Action::Heal } else { Action::Wait });
        }
        if recalled && self.duty != Duty::Returning {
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
            let bearing = Bearing::of(self.post).turned(chance.between(-6, 6));
            self.move_post(bearing, navigator, senses, chance);
            self.begin(Duty::Withdrawing);
            return None;
        }
        if self.duty == Duty::Rounding
            || self.duty == Duty::Marching && !navigator.place().within(LEASH_CELLS, self.post)
        {
            self.post = navigator.place();
        }
        self.begin(Duty::Chasing);
        navigator.end_detour();
        let leashed = senses.order() != Order::Raid && !navigator.place().within(LEASH_CELLS, self.post);
        let step = navigator.approach(navigator.place().shifted(enemy.offset), 0, senses, chance).filter(|_| !leashed);
        if step.is_none() {
            navigator.stand();
            self.begin(Duty::Withdrawing);
        }
        step
    }

    fn reconsider_post(&mut self, navigator: &mut Navigator, senses: &Senses, chance: &mut Chance) {
        let (role, bearing) = (self.role(), Bearing::of(self.post));
        let out_of_touch = senses.call_age().is_some_and(|age| age > OUT_OF_TOUCH_TICKS);
        // A hunter is on a raid whatever the order, and needs nobody's word.
        let hunts = role == Role::Hunter;
        if senses.order() == Order::Raid && !hunts {
            self.march_to(self.post.shifted(bearing.turned(chance.between(-9, 9)).reach(30)), navigator);
        } else if role.makes_rounds() {
            self.begin(Duty::Rounding);
        } else if out_of_touch && !hunts && !self.post.within(8, HOME) {
            self.march_to(self.post.shifted(bearing.turned(16).reach(8)), navigator);
        } else if self.ticks > role.patience_ticks(self.seen_enemy) {
            // Hunters all circle clockwise, so as not to search the same ground twice.
            let turn = if hunts { chance.between(2, 4) } else { chance.between(-3, 3) };
            self.move_post(bearing.turned(turn), navigator, senses, chance);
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
            (self.duty, self.ticks) = (duty, 0);
        }
    }
}

fn sees_commander(senses: &Senses) -> bool {
    senses.nearest_enemy().is_some_and(|enemy| enemy.caste == Caste::Commander)
}
