//! Picks the moments of a match that are worth seeing again.

use std::cmp::Reverse;

use crate::basics::limits::TICKS_PER_SECOND;
use crate::watch::tracking::{Event, EventKind, History};

const BEST_MOMENTS: usize = 3;
/// Two moments nearer in time than this would show the same thing.
const APART_TICKS: u32 = 5 * TICKS_PER_SECOND;

impl History {
    /// The few events that are most worth seeing again, in the order in which they came.
    pub fn best_moments(&self) -> Vec<&Event> {
        let has_a_scene = |event: &&Event| !matches!(event.kind, EventKind::RuleChanged | EventKind::Standing);
        let mut weightiest_first = Vec::from_iter(self.events().iter().filter(has_a_scene));
        weightiest_first.sort_by_key(|event| Reverse(event.weight()));
        // The last change of lead is always among them, or they might all be the loser's.
        let mut best = Vec::from_iter(self.events().iter().rfind(|event| event.kind == EventKind::Lead));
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
