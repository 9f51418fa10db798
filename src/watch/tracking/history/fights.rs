//! Tells of the first blood, and of each large battle.

use super::feed::Feed;
use crate::basics::format::clock;
use crate::basics::limits::TICKS_PER_SECOND;
use crate::basics::palette::COLONY_NAMES;
use crate::battle::{Colony, Match};
use crate::watch::tracking::battles::Battle;
use crate::watch::tracking::event::{Event, EventKind};
use crate::watch::tracking::places::{self, NamedHeap};
use crate::watch::tracking::recent::Recent;

/// A battle is told once it has killed at least this many ants, and at least one in `LEAST_SHARE` of the living.
const LEAST_DEATHS: u32 = 12;
const LEAST_SHARE: u32 = 50;
/// The line of a battle that lasts longer than this says when its figures were reached.
const LONG_TICKS: u32 = 15 * TICKS_PER_SECOND;

#[derive(Clone, Default)]
pub struct FightFollower {
    has_told_of_first_blood: bool,
}

impl FightFollower {
    pub fn follow(&mut self, game: &Match, recent: &Recent, heaps: &[NamedHeap], feed: &mut Feed) {
        let Some(duel) = game.log().duels.first() else { return };
        if !self.has_told_of_first_blood {
            self.has_told_of_first_blood = true;
            let deed = format!(" draws first blood from {}", COLONY_NAMES[duel.loser.colony()]);
            feed.tell(game, duel.winner.colony(), duel.cell, EventKind::FirstBlood, &deed);
        }

        let living: u32 = game.colonies().map(Colony::population).sum();
        let least_deaths = LEAST_DEATHS.max(living / LEAST_SHARE);
        for battle in recent.battles().iter().filter(|battle| battle.is_raging()) {
            if let Some(told) = feed.event_of_battle(battle.id) {
                // A battle has only one event, which keeps its date and its place, and is rewritten as the battle grows.
                if battle.deaths() > told.weight() {
                    rewrite(told, battle, game.tick());
                }
            } else if battle.deaths() >= least_deaths && feed.has_room_for(battle.deaths(), game) {
                feed.offer(game, event_of(battle, game, heaps));
            }
        }
    }
}

fn event_of(battle: &Battle, game: &Match, heaps: &[NamedHeap]) -> Event {
    let cell = battle.peak.cell;
    let place = places::describe(cell, game, heaps);
    let text = battle.told(&place, true);
    let kind = EventKind::Battle { battle: Box::new(*battle), place };
    Event { tick: game.tick(), colony: battle.winner(), cell, kind, text }
}

fn rewrite(event: &mut Event, grown: &Battle, now: u32) {
    let EventKind::Battle { battle, place } = &mut event.kind else { return };
    **battle = *grown;
    event.colony = grown.winner();
    event.text = grown.told(place, true);
    if now > event.tick + LONG_TICKS {
        event.text += &format!(" (until {})", clock(now));
    }
}
