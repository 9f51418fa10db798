//! Reads a replay's entries one by one, across its blocks and within its budget.

use std::sync::Arc;

use super::bookmark::Place;
use super::entry::ReplayEntry;
use super::errors::damaged;
use super::opened::{Replay, is_within_budget};
use crate::basics::error::{Error, Result};
use crate::battle::Match;

pub struct Reader {
    replay: Arc<Replay>,
    place: Place,
    /// The unpacked block that `place` is in.
    content: Vec<u8>,
}

impl Reader {
    pub fn new(replay: Arc<Replay>, mut place: Place) -> Result<Self> {
        if place.block >= replay.blocks.count() {
            return Err(Error::failure("the replay doesn't reach so far"));
        }
        // The first block holds the start, and no entries.
        let content = if place.block == 0 { Vec::new() } else { replay.blocks.content(place.block)? };
        place.offset = place.offset.min(content.len());
        Ok(Self { replay, place, content })
    }

    /// The place just before the next entry.
    pub fn place(&self) -> Place {
        self.place
    }

    /// The next entry, or `None` where the file goes no further. `game` must have got as far as the reader.
    pub fn next(&mut self, game: &Match) -> Result<Option<ReplayEntry>> {
        let blocks = &self.replay.blocks;
        while self.place.offset == self.content.len() {
            if self.place.block + 1 == blocks.count() {
                return Ok(None);
            }
            self.place.block += 1;
            self.content = blocks.content(self.place.block)?;
            self.place.offset = 0;
        }
        let (entry, rest) = match ReplayEntry::take(blocks.versions.format, &self.content[self.place.offset..]) {
            Ok(taken) => taken,
            Err(_) if blocks.is_cut(self.place.block) => return Ok(None),
            Err(cause) => return Err(damaged(cause)),
        };
        self.place.offset = self.content.len() - rest.len();
        self.place.budget.add(&entry, game);
        if !is_within_budget(blocks, self.place.budget)? {
            return Ok(None);
        }
        Ok(Some(entry))
    }

    /// Call this after [`ReplayEntry::End`]. It says whether the file is whole, and fails if more follows.
    pub fn confirm_end(&mut self, game: &Match) -> Result<bool> {
        let is_last_entry = self.next(game)?.is_none();
        let blocks = &self.replay.blocks;
        if is_last_entry && !blocks.last_is_cut {
            return Ok(true);
        }
        // A file that has lost only the tail of its last block still holds its end, and counts as cut off.
        if blocks.is_cut(self.place.block) && self.place.offset > 0 {
            return Ok(false);
        }
        Err(damaged("something follows its end"))
    }
}
