//! The built-in player and its perks.

use super::messages::{Colour, Message};
use super::player::Player;
use crate::basics::chance::Chance;

const COLOR_BLIND: &str = "color_blind";
const SHORT_MEMORY: &str = "short_memory";
const REBEL: &str = "rebel";
const LIAR: &str = "liar";

pub struct Perk {
    pub name: &'static str,
    /// What a player with this perk does.
    #[cfg_attr(not(feature = "window"), allow(dead_code, reason = "only the window shows it"))]
    pub meaning: &'static str,
}

pub const PERKS: [Perk; 4] = [
    Perk { name: COLOR_BLIND, meaning: "can't tell red from blue" },
    Perk { name: SHORT_MEMORY, meaning: "keeps the last five colours" },
    Perk { name: REBEL, meaning: "learns only from others' guesses" },
    Perk { name: LIAR, meaning: "sends the others false sequences" },
];

const SHORT_MEMORY_SPAN: usize = 5;
/// The share of rounds in which a liar lies. A liar who always lied would end every game in its first.
const LYING_PERCENT: u32 = 50;

/// The built-in player, who repeats the last sequence that it heard. Without a perk it never errs.
#[derive(Default)]
pub struct Regular {
    name: String,
    perk: Option<&'static str>,
    /// For each place, the colour if it is known.
    memory: Vec<Option<Colour>>,
    /// Whether a liar has yet to decide on a lie in this round.
    may_lie: bool,
}

impl Regular {
    fn has(&self, perk: &str) -> bool {
        self.perk == Some(perk)
    }

    fn learn_colour(&mut self, place: usize, colour: Colour) {
        if self.memory.len() <= place {
            self.memory.resize(place + 1, None);
        }
        self.memory[place] = Some(colour);
    }

    fn learn_sequence(&mut self, sequence: &[Colour]) {
        self.memory = sequence.iter().copied().map(Some).collect();
        if self.has(SHORT_MEMORY) {
            let forgotten = sequence.len().saturating_sub(SHORT_MEMORY_SPAN);
            self.memory[..forgotten].fill(None);
        }
    }
}

impl Player for Regular {
    fn hear(&mut self, message: &Message) {
        match message {
            Message::Welcome(name, perk) => {
                self.name = name.clone();
                self.perk = *perk;
            }
            Message::Guess(player, place, colour) if self.has(REBEL) && *player != self.name => {
                self.learn_colour(*place, *colour);
            }
            Message::SequenceColor(sequence) if !self.has(REBEL) => self.learn_sequence(sequence),
            // By now the true sequence is out, so a false one has the last word.
            Message::CurrentPlayer(_) if self.has(LIAR) => self.may_lie = true,
            _ => {}
        }
    }

    fn guess(&mut self, place: usize, chance: &mut Chance) -> Option<Colour> {
        match self.memory.get(place).copied().flatten() {
            Some(Colour::Red | Colour::Blue) if self.has(COLOR_BLIND) => chance.pick(&[Colour::Red, Colour::Blue]),
            Some(known) => Some(known),
            None => chance.pick(&Colour::ALL),
        }
    }

    fn perks(&self) -> &[&'static str] {
        &[COLOR_BLIND, SHORT_MEMORY, REBEL, LIAR]
    }

    fn bluff(&mut self, chance: &mut Chance) -> Option<Vec<Colour>> {
        if !self.may_lie {
            return None;
        }
        self.may_lie = false;
        if !chance.percent(LYING_PERCENT) {
            return None;
        }
        let mut sequence: Vec<Colour> = self.memory.iter().copied().flatten().collect();
        let place = chance.below(sequence.len() as u32) as usize;
        let forged = sequence.get_mut(place)?;
        *forged = any_colour_but(*forged, chance);
        Some(sequence)
    }
}

fn any_colour_but(colour: Colour, chance: &mut Chance) -> Colour {
    let colours = Colour::ALL.len();
    let steps_on = 1 + chance.below(colours as u32 - 1) as usize;
    Colour::ALL[(colour as usize + steps_on) % colours]
}
