//! A challenge, and how a try at it is judged.

use serde::{Deserialize, Serialize};

use super::measure::{Measure, SEAT, Tally};
use super::solution::TimedCommand;
use crate::basics::error::Result;
use crate::battle::{Flags, Intervention, Match, QueenCommand};
use crate::play::session::Session;
use crate::play::setup::Setup;

pub struct Challenge {
    /// The name or file that `myrmex challenge` takes.
    pub name: String,
    /// The name under which the best result is kept.
    pub(super) key: String,
    /// The name under which the best result was kept before the challenge changed, if it has.
    pub(super) former_key: Option<String>,
    pub title: String,
    pub goal: String,
    #[cfg_attr(not(feature = "window"), allow(dead_code, reason = "only the window shows it"))]
    pub hint: String,
    pub setup: Setup,
    pub measure: Measure,
    /// The values of the measure that it takes for one, two and three stars.
    pub targets: [i64; 3],
    /// Whether the player starts out seeing only what the colony has seen.
    #[cfg_attr(not(feature = "window"), allow(dead_code, reason = "only the window shows it"))]
    pub fog: bool,
    /// Commands that solve the challenge.
    pub solution: Vec<TimedCommand>,
    /// A sentence for each thing in its file that has no effect.
    pub left_out: Vec<String>,
}

/// The result of a try. Of two results, the greater is the better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Best {
    pub stars: u8,
    pub value: i64,
}

impl Challenge {
    /// How the player stands.
    pub fn result(&self, game: &Match, tally: &Tally) -> Best {
        let value = self.measure.of(game, tally);
        let stars = self.targets.iter().filter(|&&target| value >= target).count();
        Best { stars: stars as u8, value }
    }

    /// Plays the challenge to its end, with a player who gives only these commands.
    pub fn play(&self, commands: &[TimedCommand]) -> Result<Best> {
        self.play_watched(commands, |_| {})
    }

    /// Like [`play`](Self::play), and shows `watcher` the match after every tick.
    pub(super) fn play_watched(&self, commands: &[TimedCommand], mut watcher: impl FnMut(&Match)) -> Result<Best> {
        let mut session = Session::start(&self.setup, false)?;
        let crowning = QueenCommand::crowning(Flags::default()).map(|command| TimedCommand { tick: 0, command });
        let mut due = crowning.iter().chain(commands).peekable();
        let mut tally = Tally::default();
        while !session.game().is_over() {
            while let Some(&TimedCommand { command, .. }) = due.next_if(|timed| timed.tick <= session.game().tick()) {
                session.intervene(Intervention::Colony { colony: SEAT, command })?;
            }
            session.step();
            tally.record(self.measure, session.game());
            watcher(session.game());
        }
        Ok(self.result(session.game(), &tally))
    }
}
