//! Writes a replay, in memory, as its match is played.

use super::bookmark::{Bookmark, Place};
use super::budget::ReplayBudget;
use super::container::{self, FILE_LIMIT_MIB, Format, Versions};
use super::entry::{ReplayEntry, appended};
use super::moves::Moves;
use super::start::Start;
use crate::battle::{Intervention, Match};
use crate::map::Map;

/// A block ends, with a checksum of the match, after so many ticks or bytes.
const BLOCK_TICKS: u32 = 200;
const BLOCK_BYTES: usize = 1 << 20;

/// The recorder stops this far short of the limit, to leave room for the last block and its padding.
const SPARE_BYTES: usize = 4 * BLOCK_BYTES;

pub struct Recorder {
    file: Vec<u8>,
    /// The block that is not yet in the file.
    block: Vec<u8>,
    blocks_in_file: usize,
    moves: Moves,
    budget: ReplayBudget,
    most_bytes: usize,
    /// The last end of a block that was also the end of a tick. A file that grows too large is cut back to it.
    last_whole: Checkpoint,
    is_full: bool,
}

#[derive(Clone, Copy)]
struct Checkpoint {
    tick: u32,
    bytes: usize,
    budget: ReplayBudget,
}

impl Recorder {
    pub fn new(game: &Match, map: &Map) -> Self {
        let file_limit = (FILE_LIMIT_MIB as usize) << 20;
        Self::up_to(file_limit - SPARE_BYTES, game, map)
    }

    pub fn up_to(most_bytes: usize, game: &Match, map: &Map) -> Self {
        let mut file = container::header(Versions { format: Format::LATEST, rules: game.rules_version() });
        let budget = ReplayBudget::of_start(game.settings(), map.size());
        let start = appended(Vec::new(), &Start::of(game, map));
        container::append_block(&mut file, &start, budget.least_file_bytes());
        let last_whole = Checkpoint { tick: 0, bytes: file.len(), budget };
        Self {
            file,
            block: Vec::new(),
            blocks_in_file: 1,
            moves: Moves::default(),
            budget,
            most_bytes,
            last_whole,
            is_full: false,
        }
    }

    /// The last tick that it holds, once it has outgrown what can be opened.
    pub fn stopped_at(&self) -> Option<u32> {
        self.is_full.then_some(self.last_whole.tick)
    }

    /// Records a tick's choices. Call it after the phase Decide.
    pub fn choices(&mut self, game: &Match) {
        for (ant, note) in &game.remarks().notes {
            self.add(&ReplayEntry::Note(*ant, note.clone()), game);
        }
        for (colony, error) in &game.remarks().failures {
            self.add(&ReplayEntry::Failure(*colony, error.clone()), game);
        }
        for colony in game.colonies() {
            if let Some(fuel) = colony.fuel {
                self.add(&ReplayEntry::Fuel(colony.index, fuel), game);
            }
        }
        for (colony, flags) in game.moved_flags() {
            self.add(&ReplayEntry::Flags(colony, flags), game);
        }
        if !self.is_full {
            let tick = ReplayEntry::Tick(self.moves.encode(game));
            self.add(&tick, game);
        }
    }

    pub fn tick_ended(&mut self, game: &Match) {
        let is_block_due = game.tick().is_multiple_of(BLOCK_TICKS) || self.block.len() >= BLOCK_BYTES;
        if self.is_full || !is_block_due {
            return;
        }
        self.checksum(game);
        self.end_block();
        if !self.is_full {
            self.last_whole = Checkpoint { tick: game.tick(), bytes: self.file.len(), budget: self.budget };
        }
    }

    /// Records the match's checksum. Call it only between two ticks.
    pub fn checksum(&mut self, game: &Match) {
        self.add(&ReplayEntry::Checksum(game.checksum()), game);
    }

    pub fn intervention(&mut self, game: &Match, intervention: Intervention) {
        self.add(&ReplayEntry::Intervention(intervention), game);
    }

    /// Marks the present, which must be between two ticks. A recorder that is full gives `None`.
    pub fn bookmark(&self, game: &Match) -> Option<Bookmark> {
        if self.is_full {
            return None;
        }
        let place = Place { block: self.blocks_in_file, offset: self.block.len(), budget: self.budget };
        Some(Bookmark { game: game.snapshot(), moves: self.moves.clone(), place })
    }

    /// The whole file so far. Recording can go on afterwards.
    pub fn file(&self) -> Vec<u8> {
        let mut file = self.file.clone();
        let last_block = appended(self.block.clone(), &ReplayEntry::End);
        container::append_block(&mut file, &last_block, self.budget.with_end().least_file_bytes());
        file
    }

    pub(super) fn add(&mut self, entry: &ReplayEntry, game: &Match) {
        // A crowd's notes can outgrow a block within one tick.
        if self.block.len() >= 2 * BLOCK_BYTES {
            self.end_block();
        }
        if !self.is_full {
            self.budget.add(entry, game);
            self.block = appended(std::mem::take(&mut self.block), entry);
        }
    }

    fn end_block(&mut self) {
        let block = std::mem::take(&mut self.block);
        container::append_block(&mut self.file, &block, self.budget.least_file_bytes());
        self.blocks_in_file += 1;
        if self.is_full || self.file.len() > self.most_bytes {
            self.file.truncate(self.last_whole.bytes);
            self.budget = self.last_whole.budget;
            self.is_full = true;
        }
    }
}
