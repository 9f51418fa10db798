//! Short matches with a goal, in which the player is the first colony's queen. The rules know nothing of them.

mod best;
mod file;
mod measure;
mod solution;
#[cfg(test)]
mod tests;

use std::path::Path;

pub use best::{Best, Bests};
pub use measure::Measure;

use crate::battle::{Flags, Intervention, Match, QueenCommand};
use crate::brains::Roster;
use crate::error::{Error, Result};
use crate::session::Session;
use crate::setup::Setup;

/// The player's colony.
pub const SEAT: usize = 0;

/// Each name with its file, the easiest first.
const SHIPPED: [(&str, &str); 8] = [
    ("grow", include_str!("../../assets/challenges/grow.toml")),
    ("recall", include_str!("../../assets/challenges/recall.toml")),
    ("trail", include_str!("../../assets/challenges/trail.toml")),
    ("relay", include_str!("../../assets/challenges/relay.toml")),
    ("pass", include_str!("../../assets/challenges/pass.toml")),
    ("siege", include_str!("../../assets/challenges/siege.toml")),
    ("fronts", include_str!("../../assets/challenges/fronts.toml")),
    ("arena", include_str!("../../assets/challenges/arena.toml")),
];

pub struct Challenge {
    /// What `myrmex challenge` takes.
    pub name: String,
    /// What its best result is kept under.
    key: String,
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
}

impl Challenge {
    pub fn shipped() -> Vec<Self> {
        SHIPPED.into_iter().map(Self::of_shipped).collect()
    }

    /// Where there is no such file, the name may be that of a shipped one.
    pub fn open(path: &Path, roster: &Roster) -> Result<Self> {
        match SHIPPED.into_iter().find(|(name, _)| path.as_os_str().eq_ignore_ascii_case(name) && !path.is_file()) {
            Some(shipped) => Ok(Self::of_shipped(shipped)),
            None if !path.exists() => {
                let shipped = SHIPPED.map(|(name, _)| name).join(", ");
                Err(Error::cannot_read(path, format!("there is no such file; the shipped challenges are {shipped}")))
            }
            None => Self::from_file(path, roster),
        }
    }

    fn of_shipped((name, text): (&str, &str)) -> Self {
        let read = Self::from_text(name, text, Path::new(""), &Roster::default());
        Self { key: name.to_owned(), ..read.expect("the shipped challenges are valid") }
    }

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
