//! Tells who finds a named heap, and who empties it.

use super::feed::Feed;
use crate::basics::grid::Cell;
use crate::basics::limits::MAX_COLONIES;
use crate::battle::{Action, AntId, Match};
use crate::map::Resource;
use crate::watch::tracking::event::EventKind;
use crate::watch::tracking::places::NamedHeap;

/// A heap counts as empty once less than one in this many of its units is left.
const EMPTY_SHARE: u64 = 20;

#[derive(Clone)]
pub struct FindFollower {
    /// There is one for each named heap, in the same order.
    harvests: Vec<Harvest>,
}

/// What has been seen of the work at one heap.
#[derive(Clone, Default)]
struct Harvest {
    /// How often each colony was seen taking from the heap.
    takings: [u32; MAX_COLONIES],
    is_over: bool,
}

impl Harvest {
    fn has_begun(&self) -> bool {
        self.takings.iter().any(|&takings| takings > 0)
    }

    fn busiest_colony(&self) -> usize {
        (0..MAX_COLONIES).max_by_key(|&colony| self.takings[colony]).unwrap_or(0)
    }
}

/// An ant that has just taken from a named heap.
struct Taker {
    ant: AntId,
    cell: Cell,
    heap_index: usize,
}

impl FindFollower {
    pub fn new(heaps: &[NamedHeap]) -> Self {
        Self { harvests: vec![Harvest::default(); heaps.len()] }
    }

    /// Every find of points is told, but a find of food only if it is the first of the match.
    pub fn follow_takers(&mut self, game: &Match, heaps: &[NamedHeap], feed: &mut Feed) {
        for Taker { ant, cell, heap_index } in takers(game, heaps) {
            let is_first_of_match = !self.harvests.iter().any(Harvest::has_begun);
            let harvest = &mut self.harvests[heap_index];
            let is_first_at_heap = !harvest.has_begun();
            harvest.takings[ant.colony()] += 1;

            let named = &heaps[heap_index];
            let kind = if is_first_of_match {
                EventKind::FirstFind
            } else if is_first_at_heap && named.heap.resource == Resource::Points {
                EventKind::Find
            } else {
                continue;
            };
            feed.tell(game, ant.colony(), cell, kind, &format!(" finds {}", named.name));
        }
    }

    /// Tells of each heap of points that has been emptied.
    pub fn follow_heaps(&mut self, game: &Match, heaps: &[NamedHeap], feed: &mut Feed) {
        for (harvest, named) in self.harvests.iter_mut().zip(heaps) {
            let is_followed = named.heap.resource == Resource::Points && harvest.has_begun() && !harvest.is_over;
            if is_followed && named.heap.units(game.board()) * EMPTY_SHARE < named.units {
                harvest.is_over = true;
                let deed = format!(" empties {}", named.name);
                feed.tell(game, harvest.busiest_colony(), named.centre, EventKind::HeapEmptied, &deed);
            }
        }
    }
}

fn takers(game: &Match, heaps: &[NamedHeap]) -> Vec<Taker> {
    let mut takers = Vec::new();
    // Over all the ants, `for_each` is faster than `for`, as it runs a plain loop for each of their tables.
    game.choices().for_each(|(ant, _, choice)| {
        if let Action::Take(resource) = choice.action
            && ant.last_action_worked
            && let Some(heap_index) = heaps.iter().position(|named| named.holds(resource, ant.cell))
        {
            takers.push(Taker { ant: ant.id(), cell: ant.cell, heap_index });
        }
    });
    // A copy of the match holds its ants in another order, and must tell the same story.
    takers.sort_unstable_by_key(|taker| taker.ant);
    takers
}
