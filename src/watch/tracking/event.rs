//! One line in the story of a match.

use super::battles::Battle;
use super::recent::Recent;
use crate::basics::grid::Cell;
use crate::basics::limits::TICKS_PER_SECOND;

#[derive(Clone)]
pub struct Event {
    pub tick: u32,
    /// The colony that gains by it, or that it is about. A change of the rules has none.
    pub colony: Option<usize>,
    pub cell: Cell,
    pub kind: EventKind,
    /// The words as last written down. The method of the same name also tells a battle that is still on.
    pub text: String,
}

#[derive(Clone, PartialEq)]
pub enum EventKind {
    FirstFind,
    Find,
    RoadOpened,
    RoadCut,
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
    RuleChanged,
    /// How the race stands, which is told when nothing else has been for a while.
    Standing,
}

impl Event {
    /// A replay's history runs ahead, so a battle that is still on in `recent` is told as it stands there.
    pub fn text(&self, recent: &Recent) -> String {
        match (&self.kind, self.battle_going_on(recent)) {
            (EventKind::Battle { place, .. }, Some(battle)) => battle.told(place, false),
            _ => self.text.clone(),
        }
    }

    /// The event's battle as it stands in `recent`, if it is still on there.
    pub fn battle_going_on<'a>(&self, recent: &'a Recent) -> Option<&'a Battle> {
        let id = self.battle()?.id;
        recent.battles().iter().find(|battle| battle.id == id)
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
            EventKind::Out | EventKind::RuleChanged => 150,
            EventKind::RoadCut | EventKind::HeapEmptied => 100,
            // The later a lead is taken, the likelier it is to decide the match.
            EventKind::Lead => 60 + self.tick / TICKS_PER_SECOND,
            EventKind::Find | EventKind::RoadOpened => 60,
            EventKind::ChainCut => 30,
            EventKind::FirstFind | EventKind::FirstBlood => 10,
            EventKind::Order | EventKind::Standing => 1,
        }
    }
}
