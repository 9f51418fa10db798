//! Tells when the chain of commanders that relays a queen's call is cut.

use super::feed::Feed;
use crate::basics::limits::TICKS_PER_SECOND;
use crate::battle::{Caste, Colony, Match, Order};
use crate::watch::tracking::event::EventKind;
use crate::watch::tracking::recent::{Incident, IncidentKind, Recent, commanders_in_touch};

/// Fewer relayed commanders than this are no chain.
const CHAIN_COMMANDERS: usize = 6;
/// A commander's death counts as the cause of a cut for this long.
const CAUSE_TICKS: u32 = 2 * TICKS_PER_SECOND;
/// After one cut has been told, no other of that colony's is told for this long.
const REST_TICKS: u32 = 20 * TICKS_PER_SECOND;

/// Counts the commanders of one colony who are relayed, that is, who hear the queen only through others.
#[derive(Clone, Default)]
pub struct ChainFollower {
    relayed_a_second_ago: usize,
    relayed_two_seconds_ago: usize,
    rests_until: u32,
}

impl ChainFollower {
    /// Call this once a second.
    pub fn follow(&mut self, game: &Match, recent: &Recent, colony: &Colony, feed: &mut Feed) {
        let relayed = relayed_commanders(game, colony);
        let relayed_before = self.relayed_two_seconds_ago.min(self.relayed_a_second_ago);
        self.relayed_two_seconds_ago = self.relayed_a_second_ago;
        self.relayed_a_second_ago = relayed;

        let had_chain = relayed_before >= CHAIN_COMMANDERS && colony.order != Order::Home;
        let has_lost_two_thirds = relayed * 3 <= relayed_before;
        let has_rested = game.tick() >= self.rests_until;
        // Commanders also walk out of earshot, so a chain counts as cut only where one has just died.
        if had_chain
            && has_lost_two_thirds
            && has_rested
            && let Some(death) = fresh_death_of_commander(game, recent, colony)
        {
            self.rests_until = game.tick() + REST_TICKS;
            feed.tell(game, colony.index, death.cell, EventKind::ChainCut, "'s chain is cut");
        }
    }
}

fn relayed_commanders(game: &Match, colony: &Colony) -> usize {
    let queen_radius = game.settings().queen_radius;
    commanders_in_touch(game, colony.index).filter(|ant| !colony.nest.within(queen_radius, ant.cell)).count()
}

fn fresh_death_of_commander<'a>(game: &Match, recent: &'a Recent, colony: &Colony) -> Option<&'a Incident> {
    recent
        .incidents()
        .take_while(|incident| incident.tick + CAUSE_TICKS > game.tick())
        .filter(|incident| incident.colony == colony.index)
        .find(|incident| matches!(incident.kind, IncidentKind::Death { caste: Caste::Commander, .. }))
}
