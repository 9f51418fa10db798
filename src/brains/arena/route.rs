//! The ground that an ant has walked since it left home, and the shortest way back over it.

use crate::basics::grid::{Cell, Direction};
use crate::brains::common::HOME;

#[derive(Default)]
pub struct Route {
    /// The cells from the one beside the anthill to the one where the ant stands.
    cells: Vec<Cell>,
    /// So many of the first cells have no loop left among them.
    shortened: usize,
}

impl Route {
    #[inline]
    pub fn len(&self) -> u32 {
        self.cells.len() as u32
    }

    /// Notes where the ant stands now, which is at most a step from where it stood.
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

    /// The way to the cell before this one. Gives `None` at home.
    #[inline]
    pub fn step_back(&mut self) -> Option<Direction> {
        if self.shortened < self.cells.len() {
            self.shorten();
        }
        let here = self.back(0);
        let before = self.back(1);
        Direction::ALL.into_iter().find(|&way| here.step(way) == before)
    }

    /// The cell that lies so many `steps` back along the route.
    #[inline]
    fn back(&self, steps: usize) -> Cell {
        match self.cells.len().checked_sub(steps + 1) {
            Some(index) => self.cells[index],
            None => HOME,
        }
    }

    /// Cuts out every loop, by going back from each cell to the earliest one beside it.
    fn shorten(&mut self) {
        let Some(&last) = self.cells.last() else { return };
        let mut kept = Vec::with_capacity(self.cells.len());
        let mut cell = last;
        kept.push(cell);
        while cell.steps_to(HOME) > 1 {
            cell = self.earliest_beside(cell);
            kept.push(cell);
        }
        kept.reverse();
        self.shortened = kept.len();
        self.cells = kept;
    }

    fn earliest_beside(&self, cell: Cell) -> Cell {
        let mut index = 0;
        loop {
            let steps = self.cells[index].steps_to(cell);
            if steps <= 1 {
                return self.cells[index];
            }
            // From n steps away, the route needs at least n - 1 more cells to get beside `cell`, so those are skipped.
            index += steps as usize - 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::basics::chance::{Chance, Stream};

    #[test]
    fn the_way_back_keeps_to_walked_ground_and_has_no_loop() {
        for seed in 0..200 {
            let mut chance = Chance::new(seed, Stream::Rules);
            let mut route = Route::default();
            let mut place = HOME;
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
