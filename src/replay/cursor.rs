//! Plays a replay, and checks it on the way.

use std::sync::Arc;

use super::bookmark::{Bookmark, Place};
use super::budget::ReplayBudget;
use super::entry::ReplayEntry;
use super::errors::damaged;
use super::opened::{MAX_TEXT_CHARS, Replay};
use super::reader::Reader;
use super::recorded::Recorded;
use crate::basics::error::Result;
use crate::basics::escape::printable;
use crate::battle::{Match, Seat};
use crate::platform::ThreadPool;

/// A replay's match at some tick.
pub struct Cursor {
    game: Match,
    recorded: Arc<Recorded>,
    reader: Reader,
    /// The first entry of the next tick, or `None` where the replay goes no further.
    ahead: Option<ReplayEntry>,
    /// The place just before that entry.
    before_ahead: Place,
    has_reached_end: bool,
}

impl Cursor {
    pub fn new(replay: Arc<Replay>, threads: ThreadPool) -> Result<Self> {
        let recorded = Arc::new(Recorded::default());
        let seat = |label: &String| Seat { label: label.clone(), controller: recorded.clone() };
        let seats: Vec<Seat> = replay.labels.iter().map(seat).collect();
        let game = Match::under(replay.versions().rules, &replay.settings, replay.seed, &replay.map, &seats, threads);
        let budget = ReplayBudget::of_start(&replay.settings, replay.map.size());
        Self::at(Place { block: 0, offset: 0, budget }, replay, game, recorded)
    }

    /// Goes on from `bookmark`, which must be of `replay`.
    pub fn resume(replay: Arc<Replay>, bookmark: &Bookmark, threads: ThreadPool) -> Result<Self> {
        let recorded = Arc::new(Recorded::after(bookmark.moves.clone()));
        let game = bookmark.game.restore(recorded.clone(), threads);
        Self::at(bookmark.place, replay, game, recorded)
    }

    fn at(place: Place, replay: Arc<Replay>, game: Match, recorded: Arc<Recorded>) -> Result<Self> {
        let reader = Reader::new(replay, place)?;
        let mut cursor = Self { game, recorded, reader, ahead: None, before_ahead: place, has_reached_end: false };
        cursor.read_up_to_next_tick()?;
        Ok(cursor)
    }

    pub fn game(&self) -> &Match {
        &self.game
    }

    pub fn bookmark(&self) -> Bookmark {
        let moves = self.recorded.next_tick().moves.clone();
        Bookmark { game: self.game.snapshot(), moves, place: self.before_ahead }
    }

    /// Whether it has stopped because the file does.
    pub fn is_cut_off(&self) -> bool {
        self.ahead.is_none() && !self.has_reached_end
    }

    /// Plays a tick, and says whether there was one. After an error there are no more.
    pub fn advance(&mut self) -> Result<bool> {
        while let Some(entry) = self.ahead.take() {
            if let ReplayEntry::Tick(choices) = entry {
                self.play(&choices)?;
                self.read_up_to_next_tick()?;
                return Ok(true);
            }
            self.keep_for_next_tick(entry)?;
            self.ahead = self.reader.next(&self.game)?;
        }
        Ok(false)
    }

    /// Hands the controller an entry that comes before a tick's choices, and belongs to them.
    fn keep_for_next_tick(&self, entry: ReplayEntry) -> Result<()> {
        let colonies = self.game.colonies().len();
        let mut next_tick = self.recorded.next_tick();
        match entry {
            ReplayEntry::Note(ant, note) if (ant.0 as usize) < self.game.id_bound() => {
                next_tick.by_colony[ant.colony()].notes.push((ant, printable(&note, MAX_TEXT_CHARS)));
            }
            ReplayEntry::Failure(colony, error) if colony < colonies => {
                next_tick.by_colony[colony].failure = Some(printable(&error, MAX_TEXT_CHARS));
            }
            ReplayEntry::Flags(colony, flags) if colony < colonies => next_tick.by_colony[colony].flags = Some(flags),
            ReplayEntry::Fuel(colony, fuel) if colony < colonies => next_tick.by_colony[colony].fuel = Some(fuel),
            _ => return Err(damaged("an entry is out of place")),
        }
        Ok(())
    }

    fn play(&mut self, choices: &[u8]) -> Result<()> {
        if self.game.is_over() {
            return Err(damaged("it goes on after its match has ended"));
        }
        let tick = self.game.tick() + 1;
        let misfit = || damaged(format!("the choices on tick {tick} don't fit the ants"));
        let has_a_byte_for_each_ant = self.recorded.next_tick().moves.load(choices, &self.game);
        if !has_a_byte_for_each_ant {
            return Err(misfit());
        }
        self.game.step();
        if self.recorded.next_tick().is_damaged {
            return Err(misfit());
        }
        Ok(())
    }

    /// Carries out all that lies between two ticks, and stops at the first entry of the next.
    fn read_up_to_next_tick(&mut self) -> Result<()> {
        while !self.has_reached_end {
            self.before_ahead = self.reader.place();
            let Some(entry) = self.reader.next(&self.game)? else { break };
            match entry {
                ReplayEntry::Intervention(intervention) => self.game.intervene(&intervention).map_err(damaged)?,
                ReplayEntry::Checksum(checksum) => self.verify(checksum)?,
                ReplayEntry::End => self.has_reached_end = self.reader.confirm_end(&self.game)?,
                ReplayEntry::Tick(_)
                | ReplayEntry::Note(..)
                | ReplayEntry::Failure(..)
                | ReplayEntry::Flags(..)
                | ReplayEntry::Fuel(..) => {
                    self.ahead = Some(entry);
                    break;
                }
            }
        }
        Ok(())
    }

    fn verify(&self, checksum: u64) -> Result<()> {
        if checksum != self.game.checksum() {
            return Err(damaged(format!("by tick {} it no longer plays as it was recorded", self.game.tick())));
        }
        Ok(())
    }
}
