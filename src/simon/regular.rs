//! The built-in player and its perks.

use super::{Colour, Message, Player};
use crate::basics::chance::Chance;

const COLOR_BLIND: &str = "color_blind";
const SHORT_MEMORY: &str = "short_memory";
const REBEL: &str = "rebel";
const LIAR: &str = "liar";

/// Each name with what it does.
pub const PERKS: [(&str, &str); 4] = [
    (COLOR_BLIND, "can't tell red from blue"),
    (SHORT_MEMORY, "keeps the last five colours"),
    (REBEL, "learns only from others' guesses"),
    (LIAR, "sends the others false sequences"),
];

const SHORT_MEMORY_SPAN: usize = 5;
/// Of rounds. A liar who always lied would end every game in its first.
const LYING_PERCENT: u32 = 50;

/// The built-in player, who repeats the last sequence that it heard. Without a perk it never errs.
#[derive(Default)]
pub struct Regular {
    name: String,
    perk: Option<&'static str>,
    /// For each place, the colour if it is known.
    memory: Vec<Option<Colour>>,
    may_lie: bool,
}

impl Player for Regular {
    fn hear(&mut self, message: &Message) {
        match (message, self.perk) {
            (Message::Welcome(name, perk), _) => (self.name, self.perk) = (name.clone(), *perk),
            (Message::Guess(player, place, colour), Some(REBEL)) if *player != self.name => {
                self.memory.resize(self.memory.len().max(place + 1), None);
                self.memory[*place] = Some(*colour);
            }
            (Message::SequenceColor(sequence), perk) if perk != Some(REBEL) => {
                self.memory = sequence.iter().copied().map(Some).collect();
                if perk == Some(SHORT_MEMORY) {
                    self.memory[..sequence.len().saturating_sub(SHORT_MEMORY_SPAN)].fill(None);
                }
            }
            // By now the true sequence is out, so a false one has the last word.
            (Message::CurrentPlayer(_), Some(LIAR)) => self.may_lie = true,
            _ => {}
        }
    }

    fn guess(&mut self, place: usize, chance: &mut Chance) -> Option<Colour> {
        match self.memory.get(place).copied().flatten() {
            Some(Colour::Red | Colour::Blue) if self.perk == Some(COLOR_BLIND) => {
                chance.pick(&[Colour::Red, Colour::Blue])
            }
            known => known.or_else(|| chance.pick(&Colour::ALL)),
        }
    }

    fn perks(&self) -> &[&'static str] {
        &[COLOR_BLIND, SHORT_MEMORY, REBEL, LIAR]
    }

    fn bluff(&mut self, chance: &mut Chance) -> Option<Vec<Colour>> {
        if !std::mem::take(&mut self.may_lie) || !chance.percent(LYING_PERCENT) {
            return None;
        }
        let mut sequence: Vec<Colour> = self.memory.iter().copied().flatten().collect();
        let place = chance.below(sequence.len() as u32) as usize;
        let forged = sequence.get_mut(place)?;
        *forged = Colour::ALL[(*forged as usize + 1 + chance.below(3) as usize) % Colour::ALL.len()];
        Some(sequence)
    }
}
