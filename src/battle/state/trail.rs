//! The way an ant has come since it left home.

use bevy_ecs::prelude::*;

use crate::basics::grid::{Cell, Direction};

const STEPS_PER_WORD: u32 = 32;

/// Two bits a step, the newest in the lowest bits of `recent`.
#[derive(Component, Clone, Debug, Default, PartialEq, Eq)]
pub struct Trail {
    recent: u64,
    /// Full words, oldest first.
    older: Vec<u64>,
    len: u32,
    /// Set while rock lies across the trail: the fewest steps in which the ant could rejoin it.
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
        let may_cross_words = self.len % STEPS_PER_WORD <= u32::from(goes_back);
        if may_cross_words || cell == home || self.lost.is_some() || self.closes_square(direction) {
            return self.walk_with_care(direction, cell, home);
        }
        // Which of the two it is can't be predicted, so both are worked out.
        let (back, onward) = ((self.recent >> 2, self.len - 1), (self.recent << 2 | direction as u64, self.len + 1));
        (self.recent, self.len) = std::hint::select_unpredictable(goes_back, back, onward);
    }

    #[cold]
    fn walk_with_care(&mut self, direction: Direction, cell: Cell, home: Cell) {
        if cell == home {
            self.truncate(0);
        } else if let Some(steps) = self.lost {
            self.search(steps, cell, home);
        } else if self.step_back() == Some(direction) {
            self.pop();
        } else if self.closes_square(direction) {
            (0..3).for_each(|_| self.pop());
        } else {
            self.push(direction);
        }
    }

    /// The next step back is rock. The trail stays as it is until the ant steps on it again.
    pub fn wall_off(&mut self) {
        self.lost = Some(0);
    }

    /// The cells of the trail, from `home` outwards.
    pub fn cells(&self, home: Cell) -> impl Iterator<Item = Cell> {
        let words = self.older.iter().map(|&word| (word, STEPS_PER_WORD)).chain([(self.recent, self.in_recent())]);
        let steps =
            words.flat_map(|(word, count)| (0..count).rev().map(move |age| Direction::from_bits(word >> (2 * age))));
        std::iter::once(home).chain(steps.scan(home, |cell, step| {
            *cell = cell.step(step);
            Some(*cell)
        }))
    }

    /// All that the trail holds, for the checksum.
    pub fn words(&self) -> impl Iterator<Item = u64> {
        [u64::from(self.len), self.lost.is_some().into(), self.recent].into_iter().chain(self.older.iter().copied())
    }

    #[cold]
    fn search(&mut self, steps_away: u16, cell: Cell, home: Cell) {
        if steps_away > 1 {
            self.lost = Some(steps_away - 1);
            return;
        }
        let beyond = (0..self.len).zip(self.cells(home));
        match beyond.map(|(len, on_trail)| (on_trail.steps_to(cell), len)).min() {
            Some((0, len)) => self.truncate(len),
            nearest => self.lost = nearest.map(|(steps, _)| steps as u16),
        }
    }

    #[inline]
    fn in_recent(&self) -> u32 {
        self.len - self.older.len() as u32 * STEPS_PER_WORD
    }

    /// No step undoes the one before, so four steps cancel when each is opposite to the next but one.
    #[inline]
    fn closes_square(&self, direction: Direction) -> bool {
        let four = self.recent << 2 | direction as u64;
        (four ^ four >> 4) & 0b1111 == 0b1010 && self.in_recent() >= 3
    }

    #[inline]
    fn push(&mut self, direction: Direction) {
        if self.in_recent() == STEPS_PER_WORD {
            self.older.push(std::mem::take(&mut self.recent));
        }
        self.recent = self.recent << 2 | direction as u64;
        self.len += 1;
    }

    #[inline]
    fn pop(&mut self) {
        self.recent >>= 2;
        self.len -= 1;
        if self.in_recent() == 0 {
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
