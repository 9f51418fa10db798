//! Writes a replay, in memory, as its match is played.

use super::container;
use super::cursor::FILE_LIMIT_MIB;
use super::effort::Effort;
use super::entry::{Entry, Start, appended};
use super::moves::Moves;
use crate::battle::{AntId, Intervention, Match};
use crate::error::{Error, Result};
use crate::map::Map;

/// A block ends, with a checksum of the match, after so many ticks or bytes.
const BLOCK_TICKS: u32 = 200;
const BLOCK_BYTES: usize = 1 << 20;

pub struct Recorder {
    /// `None` once it has outgrown what can be opened.
    file: Option<Vec<u8>>,
    block: Vec<u8>,
    moves: Moves,
    effort: Effort,
}

impl Recorder {
    pub fn new(game: &Match, map: &Map) -> Self {
        let (mut file, effort) = (container::header(), Effort::of_start(game.settings(), map.size()));
        container::append_block(&mut file, &appended(Vec::new(), &Start::of(game, map)), effort.least_file_bytes());
        Self { file: Some(file), block: Vec::new(), moves: Moves::default(), effort }
    }

    /// After the phase Decide.
    pub fn choices(&mut self, game: &Match) {
        if self.file.is_some() {
            let tick = Entry::Tick(self.moves.encode(game));
            self.add(&tick, game);
        }
    }

    pub fn tick_ended(&mut self, game: &Match) {
        if self.file.is_none() || !game.tick().is_multiple_of(BLOCK_TICKS) && self.block.len() < BLOCK_BYTES {
            return;
        }
        self.add(&Entry::Checksum(game.checksum()), game);
        self.end_block();
    }

    fn end_block(&mut self) {
        if let Some(file) = &mut self.file {
            container::append_block(file, &std::mem::take(&mut self.block), self.effort.least_file_bytes());
        }
        self.file.take_if(|file| (file.len() + 4 * BLOCK_BYTES) as u64 > FILE_LIMIT_MIB << 20);
    }

    pub fn intervention(&mut self, game: &Match, intervention: Intervention) {
        self.add(&Entry::Intervention(intervention), game);
    }

    pub fn note(&mut self, game: &Match, ant: AntId, note: String) {
        self.add(&Entry::Note(ant, note), game);
    }

    pub fn failure(&mut self, game: &Match, colony: usize, error: String) {
        self.add(&Entry::Failure(colony, error), game);
    }

    /// The whole file, as of the last finished tick. Recording can go on afterwards.
    pub fn file(&self, game: &Match, is_between_ticks: bool) -> Result<Vec<u8>> {
        let too_large = || Error::failure(format!("the replay would be larger than the limit of {FILE_LIMIT_MIB} MiB"));
        let (mut file, mut block, mut effort) =
            (self.file.clone().ok_or_else(too_large)?, self.block.clone(), self.effort);
        for entry in is_between_ticks.then(|| Entry::Checksum(game.checksum())).into_iter().chain([Entry::End]) {
            effort.add(&entry, game);
            block = appended(block, &entry);
        }
        container::append_block(&mut file, &block, effort.least_file_bytes());
        Ok(file)
    }

    fn add(&mut self, entry: &Entry, game: &Match) {
        // A crowd's notes can outgrow a block within one tick.
        if self.block.len() >= 2 * BLOCK_BYTES {
            self.end_block();
        }
        if self.file.is_some() {
            self.effort.add(entry, game);
            self.block = appended(std::mem::take(&mut self.block), entry);
        }
    }
}
