//! What the game tells a bot on each tick: the rules if they are new, and a line of senses for each ant.

use super::version::{ORDERS, Version};
use crate::basics::grid::Direction;
use crate::battle::{Caste, Flag, Order, Patch, Rules, Senses};
use crate::map::Resource;

/// This word stands in for whatever an ant doesn't have or sense.
const NOTHING: &str = "-";

/// One tick's senses.
pub struct Question {
    pub version: Version,
    pub text: Vec<u8>,
    /// The ants asked about, in rising order.
    pub serials: Vec<u32>,
}

impl Question {
    pub fn new(version: Version) -> Self {
        Self { version, text: Vec::new(), serials: Vec::new() }
    }

    /// Puts the rules and the number of ants in front. Call this once all ants are added.
    pub fn headed(mut self, new_rules: Option<&Rules>) -> Self {
        let mut head = new_rules.map(|rules| rules_line(rules, self.version)).unwrap_or_default();
        head += &format!("tick {}\n", self.serials.len());
        self.text.splice(..0, head.into_bytes());
        self
    }

    /// Adds one ant's line.
    pub fn add(&mut self, serial: u32, senses: &Senses) {
        self.serials.push(serial);
        self.numbers(b' ', [serial]);
        self.own_state(senses);
        self.patch(senses.here());
        for direction in Direction::ALL {
            self.patch(senses.beside(direction));
        }
        if let Some(age) = senses.call_age() {
            self.numbers(b' ', [age]);
            self.nearest_enemy(senses);
        }
        if let Some(report) = senses.report() {
            self.numbers(b' ', [report.ticks_left.into(), report.score, report.food]);
            self.numbers(b' ', [report.workers, report.commanders, report.workers_lost, report.commanders_lost]);
        }
        if self.version != Version::V1 {
            self.flags_and_news(senses);
        }
        self.replace_last_separator(b'\n');
    }

    fn own_state(&mut self, senses: &Senses) {
        self.word(senses.caste().name());
        let order = if ORDERS.contains(&senses.order()) { senses.order() } else { Order::Gather };
        self.word(order.name());
        let [food, points] = Resource::ALL.map(|resource| senses.carried(resource));
        self.numbers(
            b' ',
            [senses.wounded().into(), senses.last_action_worked().into(), food, points, senses.trail_length()],
        );
        self.word(senses.step_back().map_or(NOTHING, Direction::name));
    }

    fn patch(&mut self, patch: Patch) {
        let [food, points] = Resource::ALL.map(|resource| patch.units(resource));
        self.numbers(
            b',',
            [patch.is_blocked().into(), food, points, patch.pheromone(), patch.enemies(), patch.is_home().into()],
        );
    }

    fn nearest_enemy(&mut self, senses: &Senses) {
        match senses.nearest_enemy() {
            Some(enemy) => self.word(&named_place(enemy.offset, enemy.caste.name())),
            None => self.word(NOTHING),
        }
    }

    fn flags_and_news(&mut self, senses: &Senses) {
        for flag in Flag::ALL {
            match senses.flag(flag) {
                Some((east, south)) => self.word(&format!("{east},{south}")),
                None => self.word(NOTHING),
            }
        }
        if senses.caste() == Caste::Queen {
            self.list(senses.losses().iter().map(|loss| named_place(loss.place, loss.caste.name())));
            self.list(senses.deliveries().iter().map(|load| named_place(load.place, load.resource.name())));
        }
    }

    fn list(&mut self, items: impl Iterator<Item = String>) {
        let items = Vec::from_iter(items).join(";");
        self.word(if items.is_empty() { NOTHING } else { &items });
    }

    /// Writes the numbers with `separator` between them, and a space after the last.
    fn numbers<const N: usize>(&mut self, separator: u8, numbers: [impl Into<u64>; N]) {
        for number in numbers.map(Into::into) {
            // Nearly all numbers are single digits, and formatting them would be most of a tick's work.
            if number < 10 {
                self.text.push(b'0' + number as u8);
            } else {
                self.text.extend(number.to_string().bytes());
            }
            self.text.push(separator);
        }
        self.replace_last_separator(b' ');
    }

    /// Writes the word, and a space after it.
    fn word(&mut self, word: &str) {
        self.text.extend_from_slice(word.as_bytes());
        self.text.push(b' ');
    }

    fn replace_last_separator(&mut self, byte: u8) {
        self.text.pop();
        self.text.push(byte);
    }
}

fn rules_line(rules: &Rules, version: Version) -> String {
    let Ok(serde_json::Value::Object(fields)) = serde_json::to_value(rules) else { return String::new() };
    let mut line = "rules".to_owned();
    for (name, value) in fields {
        line += &match value.as_bool() {
            Some(is_on) => format!(" {name}={}", u8::from(is_on)),
            None => format!(" {name}={value}"),
        };
    }
    if version != Version::V1 {
        line += &format!(" flags={}", u8::from(rules.flags));
    }
    line + "\n"
}

fn named_place((east, south): (i32, i32), name: &str) -> String {
    format!("{east},{south},{name}")
}
