//! The list of a match's events.

use crate::basics::grid::Cell;
use crate::basics::palette::COLONY_NAMES;
use crate::battle::Match;
use crate::watch::tracking::event::{Event, EventKind};

/// A feed that holds this many events forgets the slightest for each new one.
const MOST_EVENTS: usize = 500;

#[derive(Clone, Default)]
pub struct Feed {
    events: Vec<Event>,
}

impl Feed {
    /// The events, the oldest first.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Adds an event of this tick. Its text is the colony's name with `deed` right behind it, such as "'s chain is cut".
    pub fn tell(&mut self, game: &Match, colony: usize, cell: Cell, kind: EventKind, deed: &str) {
        let text = format!("{}{deed}", COLONY_NAMES[colony]);
        self.add(Event { tick: game.tick(), colony, cell, kind, text });
    }

    pub fn add(&mut self, event: Event) {
        if self.events.len() == MOST_EVENTS {
            let slightest = (0..MOST_EVENTS).min_by_key(|&index| self.events[index].weight()).unwrap_or(0);
            self.events.remove(slightest);
        }
        let place = self.events.partition_point(|earlier| earlier.tick <= event.tick);
        self.events.insert(place, event);
    }

    pub fn event_of_battle(&mut self, id: u32) -> Option<&mut Event> {
        self.events.iter_mut().rfind(|event| event.battle().is_some_and(|battle| battle.id == id))
    }
}
