//! Questions that people often ask.

use super::knob::Knob;
use crate::play::setup::Setup;

/// Each in words, and as `KEY=A,B,...`.
pub fn ready_questions(setup: &Setup) -> [(&'static str, String); 4] {
    let relays = Knob::all(setup).iter().map(Knob::key).find(|key| key.ends_with(".relays"));
    [
        ("Does pheromone help?", "pheromone.enabled=false,true".to_owned()),
        // The older brains have no such dial.
        ("Do relays matter?", relays.map_or("orders.commander_radius=0,50".to_owned(), |key| format!("{key}=0,1"))),
        ("What does fighting cost?", "combat.enabled=false,true".to_owned()),
        ("How much should a worker carry?", "colony.capacity=2,5,10,20".to_owned()),
    ]
}
