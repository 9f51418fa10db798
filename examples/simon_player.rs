//! A Simon player of your own, joined to a game: `cargo run --example simon_player`.

use myrmex::Chance;
use myrmex::simon::{Colour, Game, Message, Player, Refusal, Regular};

/// Believes only the first sequence of each length, so liars can't fool it.
#[derive(Default)]
struct Sceptic {
    sequence: Vec<Colour>,
    is_clumsy: bool,
}

impl Player for Sceptic {
    fn perks(&self) -> &[&'static str] {
        &["steady", "clumsy"]
    }

    fn hear(&mut self, message: &Message) {
        match message {
            Message::Welcome(_, perk) => self.is_clumsy = *perk == Some("clumsy"),
            Message::SequenceColor(sequence) if sequence.len() > self.sequence.len() => {
                self.sequence.clone_from(sequence);
            }
            _ => {}
        }
    }

    fn guess(&mut self, place: usize, chance: &mut Chance) -> Option<Colour> {
        if self.is_clumsy && chance.percent(5) { chance.pick(&Colour::ALL) } else { self.sequence.get(place).copied() }
    }
}

fn main() -> Result<(), Refusal> {
    for (title, mut game) in [("Without perks", Game::new(7)), ("With perks", Game::with_perks(7))] {
        game.join("Thomas", Sceptic::default())?;
        game.join("Pyrrho", Sceptic::default())?;
        game.join("Ada", Regular::default())?;
        println!("{title}. {}", game.play()?);
    }
    Ok(())
}
