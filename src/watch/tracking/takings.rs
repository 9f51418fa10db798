//! What each colony has picked up in the last seconds, and where.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use super::heaps::{Heap, square_of};
use crate::basics::grid::Cell;
use crate::basics::limits::{MAX_COLONIES, TICKS_PER_SECOND};
use crate::battle::{Action, Match};
use crate::map::Resource;

/// Workers come to a heap in waves. Over this many seconds, a colony with a road to it is always seen there.
const SECONDS_KEPT: usize = 10;

/// Where something was picked up, and by which colony.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Source {
    square: (i32, i32),
    is_food: bool,
    colony: usize,
}

/// The units that were picked up in one second.
type Second = BTreeMap<Source, u32>;

#[derive(Clone, Default)]
pub struct Takings {
    running: Second,
    /// The latest comes first. A clone shares them with its original.
    past: VecDeque<Arc<Second>>,
}

impl Takings {
    /// Call this after every tick.
    pub fn record(&mut self, game: &Match) {
        // Over all the ants, `for_each` is faster than `for`, as it runs a plain loop for each of their tables.
        game.choices().for_each(|(ant, _, choice)| {
            if let Action::Take(resource) = choice.action
                && ant.last_action_worked
            {
                let square = square_of(ant.cell).xy();
                let source = Source { square, is_food: resource == Resource::Food, colony: ant.colony() };
                *self.running.entry(source).or_default() += 1;
            }
        });
        if game.tick().is_multiple_of(TICKS_PER_SECOND) {
            self.past.push_front(Arc::new(std::mem::take(&mut self.running)));
            self.past.truncate(SECONDS_KEPT);
        }
    }

    /// The units that each colony took from `heap` in the last whole second.
    pub fn in_last_second(&self, heap: &Heap) -> [u32; MAX_COLONIES] {
        self.taken_from(heap, 1)
    }

    /// The units a second that each colony has lately taken from `heap`.
    pub fn rates(&self, heap: &Heap) -> [f32; MAX_COLONIES] {
        let seconds = self.past.len().max(1) as f32;
        self.taken_from(heap, SECONDS_KEPT).map(|units| units as f32 / seconds)
    }

    fn taken_from(&self, heap: &Heap, seconds: usize) -> [u32; MAX_COLONIES] {
        let is_food = heap.resource == Resource::Food;
        let mut taken = [0; MAX_COLONIES];
        for (source, units) in self.past.iter().take(seconds).flat_map(|second| second.iter()) {
            let (x, y) = source.square;
            if source.is_food == is_food && heap.contains(Cell::new(x, y)) {
                taken[source.colony] += units;
            }
        }
        taken
    }

    /// Roughly the memory that a copy keeps alive.
    pub fn bytes(&self) -> usize {
        let sources: usize = self.past.iter().map(|second| second.len()).sum();
        (sources + self.running.len()) * 2 * size_of::<(Source, u32)>()
    }
}
