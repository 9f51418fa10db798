//! The way an ant has come since it left home.

use bevy_ecs::prelude::*;

use crate::basics::grid::{Cell, Direction};

const BITS_PER_STEP: u32 = 2;
const STEPS_PER_WORD: u32 = u64::BITS / BITS_PER_STEP;

/// Each step is stored as the two bits of its [`Direction`]. Opposite directions differ in only the higher bit.
#[derive(Component, Clone, Debug, Default, PartialEq, Eq)]
pub struct Trail {
    /// The latest steps, with the newest in the lowest bits.
    recent: u64,
    /// The full words before that, oldest first.
    older: Vec<u64>,
    len: u32,
    /// While rock lies across the trail, this holds the fewest steps in which the ant could rejoin it.
    lost: Option<u16>,
}

impl Trail {
    #[inline]
    pub fn len(&self) -> u32 {
        self.len
    }

    #[inline]
    pub fn step_back(&self) -> Option<Direction> {
        (self.len > 0 && self.lost.is_none()).then(|| Direction::from_bits(self.recent).opposite())
    }

    /// Adds a step that ended on `cell`. A step back and a circle of four cut themselves out.
    #[inline]
    pub fn walk(&mut self, direction: Direction, cell: Cell, home: Cell) {
        let goes_back = (self.recent ^ direction as u64) & 0b11 == 0b10;
        // A step on needs a new word if `recent` is full, and a step back an old one if it takes its last step.
        let may_cross_words = self.len % STEPS_PER_WORD <= u32::from(goes_back);
        if may_cross_words || cell == home || self.lost.is_some() || self.closes_square(direction) {
            return self.walk_with_care(direction, cell, home);
        }
        // Whether an ant turns back can't be predicted, so both outcomes are worked out and one is picked.
        let back = (self.recent >> BITS_PER_STEP, self.len - 1);
        let onward = (self.recent_with(direction), self.len + 1);
        (self.recent, self.len) = std::hint::select_unpredictable(goes_back, back, onward);
    }

    /// Does what [`walk`](Self::walk) does, in the rare cases that its shortcut leaves out.
    #[cold]
    fn walk_with_care(&mut self, direction: Direction, cell: Cell, home: Cell) {
        if cell == home {
            self.truncate(0);
        } else if let Some(steps_away) = self.lost {
            self.try_to_rejoin(steps_away, cell, home);
        } else if self.step_back() == Some(direction) {
            self.pop();
        } else if self.closes_square(direction) {
            for _ in 0..3 {
                self.pop();
            }
        } else {
            self.push(direction);
        }
    }

    /// Records that the next step back is rock. The trail stays as it is until the ant steps on it again.
    pub fn wall_off(&mut self) {
        self.lost = Some(0);
    }

    /// The cells of the trail, from `home` outwards.
    pub fn cells(&self, home: Cell) -> impl Iterator<Item = Cell> {
        let words =
            self.older.iter().map(|&word| (word, STEPS_PER_WORD)).chain([(self.recent, self.steps_in_recent())]);
        let steps = words.flat_map(|(word, count)| steps_in(word, count));
        std::iter::once(home).chain(steps.scan(home, |cell, step| {
            *cell = cell.step(step);
            Some(*cell)
        }))
    }

    /// All that the trail holds, for the checksum.
    pub fn words(&self) -> impl Iterator<Item = u64> {
        [u64::from(self.len), self.lost.is_some().into(), self.recent].into_iter().chain(self.older.iter().copied())
    }

    /// Cuts the trail at `cell` if the lost ant is back on it. It is searched only once the ant can have reached it.
    #[cold]
    fn try_to_rejoin(&mut self, steps_away: u16, cell: Cell, home: Cell) {
        if steps_away > 1 {
            self.lost = Some(steps_away - 1);
            return;
        }
        // The trail's last cell is left out, as it lies on the wrong side of the rock.
        let earlier_cells = (0..self.len).zip(self.cells(home));
        match earlier_cells.map(|(len, on_trail)| (on_trail.steps_to(cell), len)).min() {
            Some((0, len)) => self.truncate(len),
            nearest => self.lost = nearest.map(|(steps, _)| steps as u16),
        }
    }

    #[inline]
    fn recent_with(&self, direction: Direction) -> u64 {
        self.recent << BITS_PER_STEP | direction as u64
    }

    #[inline]
    fn steps_in_recent(&self) -> u32 {
        self.len - self.older.len() as u32 * STEPS_PER_WORD
    }

    /// No step undoes the one before, so four steps cancel when each is opposite to the next but one.
    #[inline]
    fn closes_square(&self, direction: Direction) -> bool {
        let steps = self.recent_with(direction);
        let two_steps_earlier = steps >> (2 * BITS_PER_STEP);
        let are_both_opposite = (steps ^ two_steps_earlier) & 0b11_11 == 0b10_10;
        are_both_opposite && self.steps_in_recent() >= 3
    }

    #[inline]
    fn push(&mut self, direction: Direction) {
        if self.steps_in_recent() == STEPS_PER_WORD {
            self.older.push(std::mem::take(&mut self.recent));
        }
        self.recent = self.recent_with(direction);
        self.len += 1;
    }

    #[inline]
    fn pop(&mut self) {
        self.recent >>= BITS_PER_STEP;
        self.len -= 1;
        if self.steps_in_recent() == 0 {
            self.recent = self.older.pop().unwrap_or(0);
        }
    }

    fn truncate(&mut self, len: u32) {
        while self.len > len {
            self.pop();
        }
        self.lost = None;
    }
}

/// The `count` steps that `word` holds, oldest first.
fn steps_in(word: u64, count: u32) -> impl Iterator<Item = Direction> {
    (0..count).rev().map(move |age| Direction::from_bits(word >> (BITS_PER_STEP * age)))
}
