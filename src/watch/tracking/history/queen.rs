//! Tells of a queen's notable orders, and of the end of her colony.

use super::feed::Feed;
use crate::basics::limits::TICKS_PER_SECOND;
use crate::battle::{Colony, Match, Order};
use crate::watch::tracking::event::EventKind;

/// After one of a brain's orders has been told, no other is told for this long.
const REST_TICKS: u32 = 20 * TICKS_PER_SECOND;

/// What was last seen of one queen and her colony.
#[derive(Clone, Default)]
pub struct QueenFollower {
    order: Order,
    rests_until: u32,
    had_ants: bool,
    has_told_of_error: bool,
}

impl QueenFollower {
    pub fn follow(&mut self, game: &Match, colony: &Colony, feed: &mut Feed) {
        if colony.order != self.order {
            self.order = colony.order;
            if let Some(deed) = self.news_of_order(game, colony) {
                self.rests_until = game.tick() + REST_TICKS;
                feed.tell(game, colony.index, colony.nest, EventKind::Order, &deed);
            }
        }

        let has_ants = colony.population() > 0;
        if self.had_ants && !has_ants {
            feed.tell(game, colony.index, colony.nest, EventKind::Out, " has only its queen left");
        }
        self.had_ants = has_ants;

        if let Some(error) = &colony.error
            && !self.has_told_of_error
        {
            self.has_told_of_error = true;
            feed.tell(game, colony.index, colony.nest, EventKind::Out, &format!(" is out: {error}"));
        }
    }

    /// Every order of the player's is news. A brain's choice of which resource to fetch is routine.
    fn news_of_order(&self, game: &Match, colony: &Colony) -> Option<String> {
        if colony.player_queen.is_some() {
            return Some(format!(" orders “{}”", colony.order.name()));
        }
        if game.tick() < self.rests_until {
            return None;
        }
        match colony.order {
            Order::Home => Some(" calls everyone home".to_owned()),
            Order::Raid => Some(" sends everyone raiding".to_owned()),
            _ => None,
        }
    }
}
