//! Tells when a colony takes the lead.

use super::feed::Feed;
use crate::basics::palette::COLONY_NAMES;
use crate::battle::Match;
use crate::watch::figures::{Curves, Sample};
use crate::watch::tracking::event::{Event, EventKind};

#[derive(Clone, Default)]
pub struct LeadFollower {
    /// The colony that was last said to have taken the lead.
    leader: Option<usize>,
}

impl LeadFollower {
    pub fn follow(&mut self, game: &Match, curves: &Curves, feed: &mut Feed) {
        let has_rivals = game.colonies().len() > 1;
        if !has_rivals || is_in_opening(game) {
            return;
        }
        let Some(best) = game.leader().map(|leader| game.colony(leader)) else { return };
        let to_beat = self.leader.map_or(0, |leader| game.colony(leader).score);
        if self.leader == Some(best.index) || best.score <= to_beat + clear_margin(to_beat) {
            return;
        }
        let name = COLONY_NAMES[best.index];
        let text = match self.leader {
            Some(former) => format!("{name} takes the lead from {}", COLONY_NAMES[former]),
            None => format!("{name} takes the lead"),
        };
        self.leader = Some(best.index);
        // A lead is told only once it is clear, but is dated when it began.
        let tick = ahead_since(game, curves, best.index);
        feed.offer(game, Event { tick, colony: Some(best.index), cell: best.nest, kind: EventKind::Lead, text });
    }
}

/// The opening is the first sixth of a match, in which a lead means nothing.
fn is_in_opening(game: &Match) -> bool {
    game.tick() * 5 <= game.ticks_left()
}

/// By how much a colony must pass `score` to take the lead. With no margin, a close race would fill the feed.
fn clear_margin(score: u64) -> u64 {
    let margin_of_low_scores = score / 25 + 20;
    let margin_of_high_scores = score / 50 + 300;
    margin_of_low_scores.min(margin_of_high_scores)
}

/// The tick of the first whole second from which `leader` has been ahead of every rival.
fn ahead_since(game: &Match, curves: &Curves, leader: usize) -> u32 {
    let is_ahead = |sample: &Sample| {
        let mut rivals = game.colonies().filter(|rival| rival.index != leader && rival.error.is_none());
        rivals.all(|rival| sample.colonies[rival.index].score < sample.colonies[leader].score)
    };
    let latest_first = curves.until(game.tick()).iter().rev();
    let first_ahead = latest_first.take_while(|sample| is_ahead(sample)).last();
    first_ahead.map_or(game.tick(), |sample| sample.tick)
}
