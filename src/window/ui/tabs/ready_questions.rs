//! Questions that people often ask of a comparison.

use crate::compare::Knob;
use crate::play::setup::Setup;

/// Each question comes in words, and as `KEY=A,B,...`.
pub fn ready_questions(setup: &Setup) -> [(&'static str, String); 4] {
    [
        ("Does pheromone help?", "pheromone.enabled=false,true".to_owned()),
        ("Do relays matter?", with_and_without_relays(setup)),
        ("What does fighting cost?", "combat.enabled=false,true".to_owned()),
        ("How much should a worker carry?", "colony.capacity=2,5,10,20".to_owned()),
    ]
}

fn with_and_without_relays(setup: &Setup) -> String {
    match Knob::all(setup).iter().map(Knob::key).find(|key| key.ends_with(".relays")) {
        Some(dial) => format!("{dial}=0,1"),
        // The older brains have no dial for relays.
        None => "orders.commander_radius=0,50".to_owned(),
    }
}
