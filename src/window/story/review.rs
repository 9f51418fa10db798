//! Looks back on a match that is over: why it was won, and what is worth seeing again.

use std::cmp::Reverse;

use crate::basics::format::{clock, counted, grouped};
use crate::basics::limits::TICKS_PER_SECOND;
use crate::basics::palette::COLONY_NAMES;
use crate::battle::Match;
use crate::watch::tracking::{Event, EventKind, History, ahead_since};

const BEST_MOMENTS: usize = 3;
/// Two moments nearer in time than this would show the same thing.
const APART_TICKS: u32 = 5 * TICKS_PER_SECOND;
/// What happened longer ago than this is not given as the cause of a change of lead.
const CAUSE_TICKS: u32 = 30 * TICKS_PER_SECOND;

/// The last second at which a rival was not yet behind the winner. The latest is the greatest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct LastStand {
    second: usize,
    score: u64,
    rival: usize,
}

impl History {
    /// Tells when the winner went ahead for good, and after what. Gives `None` without a winner and a loser.
    pub fn turning_point(&self, game: &Match) -> Option<Event> {
        let winner = game.leader()?;
        let Some(LastStand { score, rival, .. }) = self.latest_stand_against(winner, game) else {
            // No rival is left, so the match turned when the last one went out.
            return self.events().iter().rfind(|event| event.kind == EventKind::Out).cloned();
        };
        let name = COLONY_NAMES[winner];
        let nest = game.colony(winner).nest;
        let tick = ahead_since(game, self.curves(), winner);
        let event_at = |cell, text| Event { tick, colony: winner, cell, kind: EventKind::Lead, text };
        if score == 0 {
            return Some(event_at(nest, format!("{name} leads from its first points to the end")));
        }

        let passes = format!("{name} passes {} for good", COLONY_NAMES[rival]);
        if let Some(cause) = self.cause_of_passing(winner, rival, tick) {
            return Some(event_at(cause.cell, format!("{passes}, after {} ({})", cause.text, clock(cause.tick))));
        }
        let sample = self.curves().until(tick).last()?;
        let own_workers = counted(sample.colonies[winner].workers, "worker");
        let rival_workers = grouped(sample.colonies[rival].workers);
        Some(event_at(nest, format!("{passes}, with {own_workers} to {rival_workers}")))
    }

    fn latest_stand_against(&self, winner: usize, game: &Match) -> Option<LastStand> {
        let samples = self.curves().until(game.tick());
        let last_stand_of = |rival: usize| {
            let second =
                samples.iter().rposition(|sample| sample.colonies[rival].score >= sample.colonies[winner].score)?;
            Some(LastStand { second, score: samples[second].colonies[rival].score, rival })
        };
        let rivals = game.colonies().filter(|rival| rival.index != winner && rival.error.is_none());
        rivals.filter_map(|rival| last_stand_of(rival.index)).max()
    }

    /// The weightiest event shortly before `tick` that helped `winner` against `rival`.
    fn cause_of_passing(&self, winner: usize, rival: usize, tick: u32) -> Option<&Event> {
        self.events()
            .iter()
            .filter(|event| event.tick <= tick && tick < event.tick + CAUSE_TICKS)
            .filter(|event| favours(event, winner, rival))
            .max_by_key(|event| event.weight())
    }

    /// The few events that are most worth seeing again, in the order in which they came.
    pub fn best_moments(&self) -> Vec<&Event> {
        let mut weightiest_first = Vec::from_iter(self.events());
        weightiest_first.sort_by_key(|event| Reverse(event.weight()));
        let mut best: Vec<&Event> = Vec::new();
        for event in weightiest_first {
            let stands_apart = best.iter().all(|other| other.tick.abs_diff(event.tick) >= APART_TICKS);
            if stands_apart && best.len() < BEST_MOMENTS {
                best.push(event);
            }
        }
        best.sort_by_key(|event| event.tick);
        best
    }
}

fn favours(event: &Event, winner: usize, rival: usize) -> bool {
    match &event.kind {
        EventKind::Battle { battle, .. } => event.colony == rival && battle.losses[rival] > battle.losses[winner],
        EventKind::Find => event.colony == winner,
        EventKind::ChainCut | EventKind::HeapEmptied | EventKind::Out => event.colony == rival,
        EventKind::FirstFind | EventKind::FirstBlood | EventKind::Lead | EventKind::Order => false,
    }
}
