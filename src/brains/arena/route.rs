//! The ground that an ant has walked since it left home, and the shortest way back over it.

use crate::basics::grid::{Cell, Direction};
use crate::brains::skills::HOME;

/// Without the anthill, and up to where the ant stands.
#[derive(Default)]
pub struct Route {
    cells: Vec<Cell>,
    /// So many of the first cells have no loop left among them.
    shortened: usize,
}

impl Route {
    #[inline]
    pub fn len(&self) -> u32 {
        self.cells.len() as u32
    }

    /// Where the ant stands now, which is at most a step from where it stood.
    #[inline]
    pub fn arrive(&mut self, place: Cell) {
        if place == HOME {
            self.cells.clear();
        } else if place == self.back(1) {
            self.cells.pop();
        } else if place != self.back(0) {
            self.cells.push(place);
        }
        self.shortened = self.shortened.min(self.cells.len());
    }

    /// `None` at home.
    #[inline]
    pub fn step_back(&mut self) -> Option<Direction> {
        if self.shortened < self.cells.len() {
            self.shorten();
        }
        let (here, before) = (self.back(0), self.back(1));
        Direction::ALL.into_iter().find(|&way| here.step(way) == before)
    }

    #[inline]
    fn back(&self, steps: usize) -> Cell {
        self.cells.len().checked_sub(steps + 1).map_or(HOME, |place| self.cells[place])
    }

    /// From each cell, goes on at the earliest one beside it.
    fn shorten(&mut self) {
        let (mut kept, mut next) = (Vec::with_capacity(self.cells.len()), self.cells.len().checked_sub(1));
        while let Some(place) = next {
            let cell = self.cells[place];
            kept.push(cell);
            next = (cell.steps_to(HOME) > 1).then(|| self.earliest_beside(cell));
        }
        kept.reverse();
        (self.shortened, self.cells) = (kept.len(), kept);
    }

    fn earliest_beside(&self, cell: Cell) -> usize {
        let mut place = 0;
        // A cell that is n steps away can't be followed by a neighbour in fewer than n - 1.
        while let steps @ 2.. = self.cells[place].steps_to(cell) {
            place += steps as usize - 1;
        }
        place
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::basics::chance::{Chance, Stream};

    #[test]
    fn the_way_back_keeps_to_walked_ground_and_has_no_loop() {
        for seed in 0..200 {
            let (mut chance, mut route, mut place) = (Chance::new(seed, Stream::Rules), Route::default(), HOME);
            let mut walked = vec![HOME];
            for _ in 0..300 {
                place = place.step(Direction::from_bits(chance.bits()));
                route.arrive(place);
                walked.push(place);
            }
            let mut back = vec![place];
            while let Some(way) = route.step_back() {
                place = place.step(way);
                route.arrive(place);
                let touches = back.iter().filter(|cell| cell.steps_to(place) <= 1).count();
                assert!(walked.contains(&place) && touches == 1, "seed {seed}");
                back.push(place);
            }
            assert_eq!(place, HOME);
        }
    }
}
