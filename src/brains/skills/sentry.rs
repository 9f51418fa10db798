//! A commander's duty: keep a post, fight what comes near, and pass orders on.

use super::legs::{Bearing, HOME, Legs};
use crate::battle::{Action, Caste, Order, Senses};
use crate::chance::Chance;
use crate::grid::Cell;

/// A call older than this has not come by an unbroken chain.
const OUT_OF_TOUCH_TICKS: u32 = 12;
/// How long a commander stays to pass on `home` before following the workers.
const LINGER_TICKS: u16 = 50;
/// How long a post is kept when nothing happens there.
const BOREDOM_TICKS: u16 = 160;
/// How long enemies are stalked without a fight before they are taken to be out of reach.
const STALEMATE_TICKS: u16 = 100;
/// How far from its post a commander gives chase.
const LEASH_CELLS: u32 = 24;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Duty {
    #[default]
    Unborn,
    Resting,
    Marching,
    OnPost,
    Chasing,
    /// To the post, heedless of enemies, after a chase that led too far or nowhere.
    Withdrawing,
    Lingering,
    Returning,
}

#[derive(Default)]
pub struct Sentry {
    duty: Duty,
    post: Cell,
    /// Ticks spent on the present duty.
    ticks: u16,
    /// Ticks spent after enemies since the last fight or quiet spell.
    stalked: u16,
}

impl Sentry {
    pub fn doing(&self) -> Option<&'static str> {
        Some(match self.duty {
            Duty::Unborn => return None,
            Duty::Resting => "at home",
            Duty::Marching => "marching to its post",
            Duty::OnPost => "relaying orders from its post",
            Duty::Chasing => "attacking",
            Duty::Withdrawing => "falling back to its post",
            Duty::Lingering => "passing on the call home",
            Duty::Returning => "going home",
        })
    }

    pub fn serve(&mut self, legs: &mut Legs, senses: &Senses, chance: &mut Chance) -> Action {
        self.ticks = self.ticks.saturating_add(1);
        if !senses.last_action_worked() || self.ticks > BOREDOM_TICKS {
            self.stalked = 0;
        }
        if let Some(action) = self.off_duty(legs, senses, chance) {
            return action;
        }
        if matches!(self.duty, Duty::Unborn | Duty::Resting | Duty::Lingering | Duty::Returning) {
            self.march_to(post_in_earshot(Bearing::random(chance), senses, chance), legs);
        }
        if let Some(action) = self.attack(legs, senses, chance) {
            return action;
        }
        if self.duty == Duty::OnPost {
            self.reconsider_post(legs, senses, chance);
        }
        if self.duty == Duty::OnPost {
            return Action::Wait;
        }
        legs.approach(self.post, 60, senses, chance).unwrap_or_else(|| {
            self.post = legs.place();
            self.begin(Duty::OnPost);
            Action::Wait
        })
    }

    /// Healing, and the order `home`.
    fn off_duty(&mut self, legs: &mut Legs, senses: &Senses, chance: &mut Chance) -> Option<Action> {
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
        Some(legs.retrace(false, senses, chance))
    }

    fn attack(&mut self, legs: &mut Legs, senses: &Senses, chance: &mut Chance) -> Option<Action> {
        if self.duty == Duty::Withdrawing {
            return None;
        }
        let Some(enemy) = senses.nearest_enemy().filter(|enemy| enemy.caste != Caste::Queen) else {
            if self.duty == Duty::Chasing {
                self.march_to(self.post, legs);
            }
            return None;
        };
        self.stalked += 1;
        if self.stalked > STALEMATE_TICKS {
            // Two commanders with rock between them would otherwise watch each other for good.
            self.stalked = 0;
            let bearing = Bearing::of(self.post).turned(chance.between(-6, 6));
            self.march_to(post_in_earshot(bearing, senses, chance), legs);
            self.begin(Duty::Withdrawing);
            return None;
        }
        if self.duty == Duty::Marching && !legs.place().within(LEASH_CELLS, self.post) {
            self.post = legs.place();
        }
        self.begin(Duty::Chasing);
        legs.end_detour();
        let leashed = senses.order() != Order::Raid && !legs.place().within(LEASH_CELLS, self.post);
        let step = legs.approach(legs.place().shifted(enemy.offset), 0, senses, chance).filter(|_| !leashed);
        if step.is_none() {
            legs.stand();
            self.begin(Duty::Withdrawing);
        }
        step
    }

    fn reconsider_post(&mut self, legs: &mut Legs, senses: &Senses, chance: &mut Chance) {
        let bearing = Bearing::of(self.post);
        if senses.order() == Order::Raid {
            self.march_to(self.post.shifted(bearing.turned(chance.between(-9, 9)).reach(30)), legs);
        } else if senses.call_age().is_some_and(|age| age > OUT_OF_TOUCH_TICKS) && !self.post.within(8, HOME) {
            self.march_to(self.post.shifted(bearing.turned(16).reach(8)), legs);
        } else if self.ticks > BOREDOM_TICKS {
            self.march_to(post_in_earshot(bearing.turned(chance.between(-3, 3)), senses, chance), legs);
        }
    }

    fn march_to(&mut self, post: Cell, legs: &mut Legs) {
        self.post = post;
        self.begin(Duty::Marching);
        legs.end_detour();
    }

    fn begin(&mut self, duty: Duty) {
        if self.duty != duty {
            (self.duty, self.ticks) = (duty, 0);
        }
    }
}

/// Mostly within the queen's call; sometimes beyond, in the hope of hearing it second-hand.
fn post_in_earshot(bearing: Bearing, senses: &Senses, chance: &mut Chance) -> Cell {
    let queen = senses.rules().queen_radius.clamp(10, 130) as i32;
    let relay = senses.rules().commander_radius.min(80) as i32;
    HOME.shifted(bearing.reach(chance.between(queen * 11 / 20, queen + relay * 2 / 5)))
}
