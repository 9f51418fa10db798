//! One line in the story of a match.

use super::battles::Battle;
use super::recent::Recent;
use crate::basics::grid::Cell;
use crate::basics::limits::TICKS_PER_SECOND;

#[derive(Clone)]
pub struct Event {
    pub tick: u32,
    pub colony: usize,
    pub cell: Cell,
    pub kind: EventKind,
    /// The words as last written down. The method of the same name also tells a battle that is still on.
    pub text: String,
}

#[derive(Clone, PartialEq)]
pub enum EventKind {
    FirstFind,
    Find,
    HeapEmptied,
    FirstBlood,
    Battle {
        /// The battle as it last stood.
        battle: Box<Battle>,
        /// Where it was fought, such as "at the north pass".
        place: String,
    },
    ChainCut,
    Lead,
    Order,
    Out,
}

impl Event {
    /// A replay's history runs ahead, so a battle that is still on in `recent` is told as it stands there.
    pub fn text(&self, recent: &Recent) -> String {
        let EventKind::Battle { battle, place } = &self.kind else { return self.text.clone() };
        let going_on = recent.battles().iter().find(|going_on| going_on.id == battle.id);
        going_on.unwrap_or(battle).told(place)
    }

    pub fn battle(&self) -> Option<&Battle> {
        match &self.kind {
            EventKind::Battle { battle, .. } => Some(battle),
            _ => None,
        }
    }

    /// How much the event matters, on a scale where a death counts as one.
    pub fn weight(&self) -> u32 {
        match &self.kind {
            EventKind::Battle { battle, .. } => battle.deaths(),
            EventKind::Out => 100,
            // The later a lead is taken, the likelier it is to decide the match.
            EventKind::Lead => 10 + self.tick / TICKS_PER_SECOND,
            EventKind::ChainCut => 30,
            EventKind::Find | EventKind::HeapEmptied => 15,
            EventKind::FirstFind | EventKind::FirstBlood => 10,
            EventKind::Order => 1,
        }
    }
}
