//! Plays a replay, and checks it on the way.

use std::sync::Arc;

use super::bookmark::{Bookmark, Place};
use super::budget::ReplayBudget;
use super::container::{self, Blocks, FILE_LIMIT_MIB, Versions};
use super::damaged;
use super::entry::{ReplayEntry, Start};
use super::recorded::{NextTick, Recorded};
use crate::basics::error::{Error, Result};
use crate::basics::escape::printable;
use crate::basics::sync::lock;
use crate::battle::{Match, Seat};
use crate::map::Map;
use crate::platform::NamedFile;
use crate::platform::ThreadPool;
use crate::settings::Settings;

/// Longer than any label, note or error that the game makes.
const MAX_TEXT_CHARS: usize = 8192;

pub struct Replay {
    blocks: Blocks,
    pub seed: u64,
    pub settings: Settings,
    pub map: Arc<Map>,
    labels: Vec<String>,
    /// Where it was opened from.
    pub origin: Option<NamedFile>,
}

impl Replay {
    pub fn open(file: &NamedFile) -> Result<Arc<Self>> {
        Self::read(file.bytes(FILE_LIMIT_MIB)?, Some(file.clone())).map_err(|error| error.at(file))
    }

    pub fn from_bytes(file: Vec<u8>) -> Result<Arc<Self>> {
        Self::read(file, None)
    }

    fn read(file: Vec<u8>, origin: Option<NamedFile>) -> Result<Arc<Self>> {
        let blocks = Blocks::of(file)?;
        if blocks.count() == 0 || blocks.is_cut(0) {
            return Err(container::cut_before_the_start());
        }
        let start = Start::read(blocks.versions.format, &blocks.content(0)?)?;
        let settings = start.settings()?;
        afford(ReplayBudget::of_start(&settings, start.size), &blocks)?;
        let labels = start.labels.iter().map(|label| printable(label, MAX_TEXT_CHARS)).collect();
        Ok(Arc::new(Self { map: Arc::new(start.map()?), blocks, seed: start.seed, settings, labels, origin }))
    }

    pub fn versions(&self) -> Versions {
        self.blocks.versions
    }

    pub fn file(&self) -> &[u8] {
        self.blocks.file()
    }
}

fn afford(budget: ReplayBudget, blocks: &Blocks) -> Result<()> {
    if budget.least_file_bytes() <= blocks.file().len() {
        return Ok(());
    }
    Err(if blocks.last_is_cut {
        Error::bad_input("the replay is cut off, and too little is left for a match of its size")
    } else {
        damaged("it asks for far more work than a file of its size can hold")
    })
}

/// A replay's match at some tick.
pub struct Cursor {
    game: Match,
    recorded: Arc<Recorded>,
    reader: Reader,
}

struct Reader {
    replay: Arc<Replay>,
    block: usize,
    content: Vec<u8>,
    read_to: usize,
    /// The first entry of the next tick, or `None` where the replay goes no further.
    ahead: Option<ReplayEntry>,
    /// Just before that entry.
    before_ahead: Place,
    reached_end: bool,
    budget: ReplayBudget,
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

    /// `bookmark` must be of `replay`.
    pub fn resume(replay: Arc<Replay>, bookmark: &Bookmark, threads: ThreadPool) -> Result<Self> {
        let recorded = Arc::new(Recorded(NextTick { moves: bookmark.moves.clone(), ..NextTick::default() }.into()));
        Self::at(bookmark.place, replay, bookmark.game.restore(recorded.clone(), threads), recorded)
    }

    fn at(place: Place, replay: Arc<Replay>, game: Match, recorded: Arc<Recorded>) -> Result<Self> {
        let Place { block, offset, budget } = place;
        if block >= replay.blocks.count() {
            return Err(Error::failure("the replay doesn't reach so far"));
        }
        // The first block holds the start, and no entries.
        let content = if block == 0 { Vec::new() } else { replay.blocks.content(block)? };
        let read_to = offset.min(content.len());
        let reader =
            Reader { replay, block, content, read_to, ahead: None, before_ahead: place, reached_end: false, budget };
        let mut cursor = Self { game, recorded, reader };
        cursor.read_up_to_next_tick()?;
        Ok(cursor)
    }

    pub fn game(&self) -> &Match {
        &self.game
    }

    pub fn bookmark(&self) -> Bookmark {
        let moves = lock(&self.recorded.0).moves.clone();
        Bookmark { game: self.game.snapshot(), moves, place: self.reader.before_ahead }
    }

    /// Whether it has stopped because the file does.
    pub fn is_cut_off(&self) -> bool {
        self.reader.ahead.is_none() && !self.reader.reached_end
    }

    /// Plays a tick, and says whether there was one. After an error there are no more.
    pub fn advance(&mut self) -> Result<bool> {
        while let Some(entry) = self.reader.ahead.take() {
            match &entry {
                ReplayEntry::Tick(_) if self.game.is_over() => {
                    return Err(damaged("it goes on after its match has ended"));
                }
                ReplayEntry::Tick(bytes) => {
                    self.play(bytes)?;
                    self.read_up_to_next_tick()?;
                    return Ok(true);
                }
                ReplayEntry::Note(ant, note) if (ant.0 as usize) < self.game.id_bound() => {
                    lock(&self.recorded.0).notes[ant.colony()].push((*ant, printable(note, MAX_TEXT_CHARS)))
                }
                ReplayEntry::Failure(colony, error) if *colony < self.game.colonies().len() => {
                    lock(&self.recorded.0).failures[*colony] = Some(printable(error, MAX_TEXT_CHARS))
                }
                ReplayEntry::Flags(colony, flags) if *colony < self.game.colonies().len() => {
                    lock(&self.recorded.0).flags[*colony] = Some(*flags)
                }
                ReplayEntry::Fuel(colony, fuel) if *colony < self.game.colonies().len() => {
                    lock(&self.recorded.0).fuel[*colony] = Some(*fuel)
                }
                _ => return Err(damaged("an entry is out of place")),
            }
            self.reader.ahead = self.reader.next(&self.game)?;
        }
        Ok(false)
    }

    fn play(&mut self, choices: &[u8]) -> Result<()> {
        let (tick, fits) = (self.game.tick() + 1, lock(&self.recorded.0).moves.load(choices, &self.game));
        if fits {
            self.game.step();
        }
        if fits && !lock(&self.recorded.0).is_damaged {
            return Ok(());
        }
        Err(damaged(format!("the choices on tick {tick} don't fit the ants")))
    }

    fn read_up_to_next_tick(&mut self) -> Result<()> {
        while !self.reader.reached_end {
            let Reader { block, read_to, budget, .. } = self.reader;
            self.reader.before_ahead = Place { block, offset: read_to, budget };
            let Some(entry) = self.reader.next(&self.game)? else { break };
            match entry {
                ReplayEntry::Intervention(intervention) => self.game.intervene(&intervention).map_err(damaged)?,
                ReplayEntry::Checksum(checksum) if checksum == self.game.checksum() => {}
                ReplayEntry::Checksum(_) => {
                    return Err(damaged(format!("by tick {} it no longer plays as it was recorded", self.game.tick())));
                }
                ReplayEntry::End
                    if self.reader.next(&self.game)?.is_none() && !self.reader.replay.blocks.last_is_cut =>
                {
                    self.reader.reached_end = true
                }
                ReplayEntry::End if self.reader.replay.blocks.is_cut(self.reader.block) && self.reader.read_to > 0 => {}
                ReplayEntry::End => return Err(damaged("something follows its end")),
                ReplayEntry::Tick(_)
                | ReplayEntry::Note(..)
                | ReplayEntry::Failure(..)
                | ReplayEntry::Flags(..)
                | ReplayEntry::Fuel(..) => {
                    self.reader.ahead = Some(entry);
                    break;
                }
            }
        }
        Ok(())
    }
}

impl Reader {
    fn next(&mut self, game: &Match) -> Result<Option<ReplayEntry>> {
        let blocks = &self.replay.blocks;
        while self.read_to == self.content.len() {
            if self.block + 1 == blocks.count() {
                return Ok(None);
            }
            self.block += 1;
            (self.content, self.read_to) = (blocks.content(self.block)?, 0);
        }
        let (entry, rest) = match ReplayEntry::take(blocks.versions.format, &self.content[self.read_to..]) {
            Ok(read) => read,
            Err(_) if blocks.is_cut(self.block) => return Ok(None),
            Err(cause) => return Err(damaged(cause)),
        };
        self.read_to = self.content.len() - rest.len();
        self.budget.add(&entry, game);
        match afford(self.budget, blocks) {
            Err(_) if blocks.last_is_cut => Ok(None),
            afforded => afforded.map(|()| Some(entry)),
        }
    }
}
