//! The list of a match's events, which is kept short enough to read.

use crate::basics::grid::Cell;
use crate::basics::limits::TICKS_PER_SECOND;
use crate::basics::palette::COLONY_NAMES;
use crate::battle::Match;
use crate::watch::tracking::event::{Event, EventKind};

/// A match of up to two minutes gets so many lines, and a longer one more in proportion.
const MOST_LINES: u32 = 30;
const USUAL_TICKS: u32 = 120 * TICKS_PER_SECOND;
/// After a silence of this length, the feed says how the race stands.
const SILENCE_TICKS: u32 = 14 * TICKS_PER_SECOND;

#[derive(Clone, Default)]
pub struct Feed {
    events: Vec<Event>,
}

impl Feed {
    /// The events, the oldest first.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Offers an event of this tick. Its text is the colony's name with `deed` right behind it, such as "'s chain is cut".
    pub fn tell(&mut self, game: &Match, colony: usize, cell: Cell, kind: EventKind, deed: &str) {
        let text = format!("{}{deed}", COLONY_NAMES[colony]);
        self.offer(game, Event { tick: game.tick(), colony: Some(colony), cell, kind, text });
    }

    /// Adds the event if there is room for it.
    pub fn offer(&mut self, game: &Match, event: Event) {
        let has_room = match event.kind {
            EventKind::Out | EventKind::Standing => true,
            // Leaving out one change of lead would make the next one puzzling.
            EventKind::Lead => self.has_room_for(u32::MAX, game),
            _ => self.has_room_for(event.weight(), game),
        };
        if has_room {
            self.insert(event);
        }
    }

    /// Lines are held back for the rest of the match, and the slighter an event is, the more of them. Even the
    /// greatest leaves enough to break every silence to come.
    pub fn has_room_for(&self, weight: u32, game: &Match) -> bool {
        let total_ticks = game.settings().total_ticks();
        let for_silences = total_ticks.saturating_sub(self.last_tick()) / SILENCE_TICKS;
        let for_time_left = |lines_in_two_minutes: u32| lines_in_two_minutes * game.ticks_left() / USUAL_TICKS;
        let for_greater_events = match weight {
            150.. => 0,
            100.. => 1 + for_time_left(23),
            60.. => 2 + for_time_left(26),
            _ => 3 + for_time_left(26),
        };
        let most_lines = MOST_LINES * total_ticks.max(USUAL_TICKS) / USUAL_TICKS;
        self.events.len() as u32 + for_silences.max(for_greater_events) < most_lines
    }

    fn insert(&mut self, event: Event) {
        let place = self.events.partition_point(|earlier| earlier.tick <= event.tick);
        self.events.insert(place, event);
    }

    pub fn has_been_silent(&self, now: u32) -> bool {
        now >= self.last_tick() + SILENCE_TICKS
    }

    fn last_tick(&self) -> u32 {
        self.events.last().map_or(0, |last| last.tick)
    }

    pub fn event_of_battle(&mut self, id: u32) -> Option<&mut Event> {
        self.events.iter_mut().rfind(|event| event.battle().is_some_and(|battle| battle.id == id))
    }

    /// The player's own changes are always told. They are replaced as a whole, as a drag of a slider rewrites its line.
    pub fn set_rule_changes(&mut self, changes: impl Iterator<Item = Event>) {
        self.events.retain(|event| event.kind != EventKind::RuleChanged);
        for change in changes {
            self.insert(change);
        }
    }
}
