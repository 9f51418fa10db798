//! Questions that people often ask of a comparison.

use crate::compare::Measure;

pub struct ReadyQuestion {
    pub words: &'static str,
    pub key: &'static str,
    pub values: &'static str,
    /// The measures that answer it. With none, the score does.
    pub asks_about: &'static [Measure],
}

pub const READY_QUESTIONS: [ReadyQuestion; 4] = [
    ReadyQuestion { words: "Does pheromone help?", key: "pheromone.enabled", values: "off, on", asks_about: &[] },
    ReadyQuestion {
        words: "Do relays matter?",
        key: "orders.commander_radius",
        values: "0, 50",
        asks_about: &[Measure::InEarshot, Measure::OrderSeconds],
    },
    ReadyQuestion {
        words: "What does fighting cost?",
        key: "combat.enabled",
        values: "off, on",
        asks_about: &[Measure::Ants],
    },
    ReadyQuestion {
        words: "How much should a worker carry?",
        key: "colony.capacity",
        values: "2, 5, 10, 20",
        asks_about: &[],
    },
];
