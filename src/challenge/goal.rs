//! A challenge, and how a try at it is judged.

use serde::{Deserialize, Serialize};

use super::measure::{Measure, SEAT};
use crate::basics::error::Result;
use crate::battle::{Flags, Intervention, Match, QueenCommand};
use crate::play::session::Session;
use crate::play::setup::Setup;

pub struct Challenge {
    /// What `myrmex challenge` takes.
    pub name: String,
    /// What its best result is kept under.
    pub(super) key: String,
    pub title: String,
    pub goal: String,
    pub hint: String,
    pub setup: Setup,
    pub measure: Measure,
    /// What it takes for one, two and three stars.
    pub targets: [i64; 3],
    /// Whether it starts with the colony's own view.
    pub fog: bool,
    /// Each after its tick.
    pub solution: Vec<(u32, QueenCommand)>,
    /// A sentence for each thing in its file that has no effect.
    pub left_out: Vec<String>,
}

/// Greater is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Best {
    pub stars: u8,
    pub value: i64,
}

impl Challenge {
    /// How the player stands.
    pub fn result(&self, game: &Match) -> Best {
        let value = self.measure.of(game);
        Best { stars: self.targets.iter().filter(|&&target| value >= target).count() as u8, value }
    }

    /// To the end, with a player who does only this.
    pub fn play(&self, commands: &[(u32, QueenCommand)]) -> Result<Best> {
        let mut session = Session::start(&self.setup, false)?;
        let crowning = QueenCommand::crowning(Flags::default()).map(|command| (0, command));
        let mut due = crowning.iter().chain(commands).peekable();
        while !session.game().is_over() {
            while let Some(&(_, command)) = due.next_if(|(tick, _)| *tick <= session.game().tick()) {
                session.intervene(Intervention::Colony { colony: SEAT, command })?;
            }
            session.step();
        }
        Ok(self.result(session.game()))
    }
}
