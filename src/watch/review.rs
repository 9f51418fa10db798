//! Looks back on a match that is over: why it was won, and what is worth seeing again.

use std::cmp::Reverse;

use super::history::{Event, EventKind, History};
use crate::basics::format::{clock, counted, grouped};
use crate::basics::limits::TICKS_PER_SECOND;
use crate::basics::palette::COLONY_NAMES;
use crate::battle::Match;

const BEST_MOMENTS: usize = 3;
/// Two moments nearer in time than this would show the same thing.
const APART_TICKS: u32 = 5 * TICKS_PER_SECOND;
/// What happened longer ago than this is not given as the cause of a change of lead.
const CAUSE_TICKS: u32 = 30 * TICKS_PER_SECOND;

impl History {
    /// When the winner went ahead for good, and after what. `None` without a winner and a loser.
    pub fn turning_point(&self, game: &Match) -> Option<Event> {
        let (winner, samples) = (game.leader()?, self.curves().until(game.tick()));
        let name = COLONY_NAMES[winner];
        let rivals = game.colonies().filter(|rival| rival.index != winner && rival.error.is_none());
        // The last second at which each rival was not yet behind.
        let levels = rivals.filter_map(|rival| {
            let second = samples.iter().rposition(|at| at.colonies[rival.index].score >= at.colonies[winner].score)?;
            Some((second, samples[second].colonies[rival.index].score, rival.index))
        });
        let Some((_, score, rival)) = levels.max() else {
            return self.events().iter().rfind(|event| event.kind == EventKind::Out).cloned();
        };
        let tick = self.ahead_since(game, winner);
        let event = |text, cell| Some(Event { tick, colony: winner, cell, kind: EventKind::Lead, text });
        let nest = game.colony(winner).nest;
        if score == 0 {
            return event(format!("{name} leads from its first points to the end"), nest);
        }
        let passes = format!("{name} passes {} for good", COLONY_NAMES[rival]);
        let before = self.events().iter().filter(|event| (event.tick..event.tick + CAUSE_TICKS).contains(&tick));
        match before.filter(|event| favours(event, winner, rival)).max_by_key(|event| event.weight()) {
            Some(cause) => event(format!("{passes}, after {} ({})", cause.text, clock(cause.tick)), cause.cell),
            None => {
                let then = self.curves().until(tick).last()?;
                let [own, theirs] = [winner, rival].map(|colony| then.colonies[colony].workers);
                event(format!("{passes}, with {} to {}", counted(own, "worker"), grouped(theirs)), nest)
            }
        }
    }

    /// In the order in which they came.
    pub fn best_moments(&self) -> Vec<&Event> {
        let (mut events, mut best) = (Vec::from_iter(self.events()), Vec::<&Event>::new());
        events.sort_by_key(|event| Reverse(event.weight()));
        for event in events {
            if best.len() < BEST_MOMENTS && best.iter().all(|other| other.tick.abs_diff(event.tick) >= APART_TICKS) {
                best.push(event);
            }
        }
        best.sort_by_key(|event| event.tick);
        best
    }
}

fn favours(event: &Event, winner: usize, rival: usize) -> bool {
    match &event.kind {
        EventKind::Battle(battle, _) => event.colony == rival && battle.losses[rival] > battle.losses[winner],
        EventKind::Find => event.colony == winner,
        EventKind::ChainCut | EventKind::HeapEmptied | EventKind::Out => event.colony == rival,
        _ => false,
    }
}
