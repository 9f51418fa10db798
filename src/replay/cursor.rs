//! Plays a replay, and checks it on the way.

use std::path::Path;
use std::sync::Arc;

use super::container::{self, Blocks, FILE_LIMIT_MIB, Versions};
use super::damaged;
use super::effort::Effort;
use super::entry::{Entry, Start};
use super::moves::Moves;
use crate::battle::{Crew, Match, Seat, Temper};
use crate::error::{Error, Result};
use crate::files;
use crate::map::Map;
use crate::settings::Settings;
use crate::typed::printable;

/// Longer than any label, note or error that the game makes.
const MAX_TEXT_CHARS: usize = 8192;

pub struct Replay {
    blocks: Blocks,
    pub seed: u64,
    pub settings: Settings,
    pub map: Arc<Map>,
    labels: Vec<String>,
}

impl Replay {
    pub fn open(path: &Path) -> Result<Arc<Self>> {
        Self::from_bytes(files::read_bytes(path, FILE_LIMIT_MIB)?).map_err(|error| error.at(path.display()))
    }

    pub fn from_bytes(file: Vec<u8>) -> Result<Arc<Self>> {
        let blocks = Blocks::of(file)?;
        if blocks.count() == 0 || blocks.is_cut(0) {
            return Err(container::cut_before_the_start());
        }
        let start = Start::read(blocks.versions.format, &blocks.content(0)?)?;
        let settings = start.settings()?;
        afford(Effort::of_start(&settings, start.size), &blocks)?;
        let labels = start.labels.iter().map(|label| printable(label, MAX_TEXT_CHARS)).collect();
        Ok(Arc::new(Self { map: Arc::new(start.map()?), blocks, seed: start.seed, settings, labels }))
    }

    pub fn versions(&self) -> Versions {
        self.blocks.versions
    }

    pub fn file(&self) -> &[u8] {
        self.blocks.file()
    }
}

fn afford(effort: Effort, blocks: &Blocks) -> Result<()> {
    if effort.least_file_bytes() <= blocks.file().len() {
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
    reader: Reader,
}

#[derive(Clone)]
struct Reader {
    replay: Arc<Replay>,
    block: usize,
    content: Arc<Vec<u8>>,
    read_to: usize,
    /// The first entry of the next tick, or `None` where the replay goes no further.
    ahead: Option<Arc<Entry>>,
    reached_end: bool,
    moves: Moves,
    effort: Effort,
}

impl Cursor {
    pub fn new(replay: Arc<Replay>, crew: Crew) -> Result<Self> {
        let seat = |label: &String| Seat { label: label.clone(), brain: None, temper: Temper::default() };
        let seats: Vec<Seat> = replay.labels.iter().map(seat).collect();
        let game = Match::under(replay.versions().rules, &replay.settings, replay.seed, &replay.map, &seats, crew);
        let effort = Effort::of_start(&replay.settings, replay.map.size());
        let reader = Reader {
            replay,
            block: 0,
            content: Arc::default(),
            read_to: 0,
            ahead: None,
            reached_end: false,
            moves: Moves::default(),
            effort,
        };
        let mut cursor = Self { game, reader };
        cursor.read_up_to_next_tick()?;
        Ok(cursor)
    }

    pub fn game(&self) -> &Match {
        &self.game
    }

    pub fn fork(&self) -> Self {
        Self { game: self.game.fork(), reader: self.reader.clone() }
    }

    /// Whether it has stopped because the file does.
    pub fn is_cut_off(&self) -> bool {
        self.reader.ahead.is_none() && !self.reader.reached_end
    }

    /// Plays a tick, and says whether there was one. After an error there are no more.
    pub fn advance(&mut self) -> Result<bool> {
        while let Some(entry) = self.reader.ahead.take() {
            match &*entry {
                Entry::Tick(_) if self.game.is_over() => return Err(damaged("it goes on after its match has ended")),
                Entry::Tick(bytes) => {
                    self.reader.moves.decode(bytes, &mut self.game)?;
                    self.game.step();
                    self.read_up_to_next_tick()?;
                    return Ok(true);
                }
                Entry::Note(ant, note) if (ant.0 as usize) < self.game.id_bound() => {
                    self.game.annotate(*ant, &printable(note, MAX_TEXT_CHARS))
                }
                Entry::Failure(colony, error) if *colony < self.game.colonies().len() => {
                    self.game.fail(*colony, printable(error, MAX_TEXT_CHARS))
                }
                _ => return Err(damaged("an entry is out of place")),
            }
            self.reader.ahead = self.reader.next(&self.game)?.map(Arc::new);
        }
        Ok(false)
    }

    fn read_up_to_next_tick(&mut self) -> Result<()> {
        while let Some(entry) = self.reader.next(&self.game)? {
            match entry {
                Entry::Intervention(intervention) => self.game.intervene(&intervention).map_err(damaged)?,
                Entry::Checksum(checksum) if checksum == self.game.checksum() => {}
                Entry::Checksum(_) => {
                    return Err(damaged(format!("by tick {} it no longer plays as it was recorded", self.game.tick())));
                }
                Entry::End if self.reader.next(&self.game)?.is_none() && !self.reader.replay.blocks.last_is_cut => {
                    self.reader.reached_end = true
                }
                Entry::End if self.reader.replay.blocks.is_cut(self.reader.block) && self.reader.read_to > 0 => {}
                Entry::End => return Err(damaged("something follows its end")),
                Entry::Tick(_) | Entry::Note(..) | Entry::Failure(..) => {
                    self.reader.ahead = Some(Arc::new(entry));
                    break;
                }
            }
        }
        Ok(())
    }
}

impl Reader {
    fn next(&mut self, game: &Match) -> Result<Option<Entry>> {
        let blocks = &self.replay.blocks;
        while self.read_to == self.content.len() {
            if self.block + 1 == blocks.count() {
                return Ok(None);
            }
            self.block += 1;
            (self.content, self.read_to) = (Arc::new(blocks.content(self.block)?), 0);
        }
        let (entry, rest) = match Entry::take(blocks.versions.format, &self.content[self.read_to..]) {
            Ok(read) => read,
            Err(_) if blocks.is_cut(self.block) => return Ok(None),
            Err(cause) => return Err(damaged(cause)),
        };
        self.read_to = self.content.len() - rest.len();
        self.effort.add(&entry, game);
        match afford(self.effort, blocks) {
            Err(_) if blocks.last_is_cut => Ok(None),
            afforded => afforded.map(|()| Some(entry)),
        }
    }
}
