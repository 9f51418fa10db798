//! The heaps that a queen knows of from what her commanders see.

use super::habits::HEAP_CELLS;
use super::reckoning::{FADING, deaths_on_the_way, trip_ticks};
use crate::basics::grid::Cell;
use crate::battle::{Delivery, Loss};
use crate::brains::common::HOME;
use crate::map::Resource;

const MOST_HEAPS: usize = 32;
/// She believes in a heap once it has been seen on so many ticks, as a dropped load is passed in fewer.
const CONVINCING_TICKS: u32 = 8;
/// A heap that nobody has seen for so long has run out, or is in a rival's hands.
const FORGETTING_TICKS: u32 = 30;
/// So many heaps take turns with the flag.
const ROADS: usize = 4;
/// By what share each recent death on its road makes a heap seem farther away.
const RISK_PER_DEATH: f32 = 0.005;

struct SightedHeap {
    /// Where it was first seen, or where her flag last stood on it.
    place: Cell,
    last_seen: Cell,
    resource: Resource,
    /// The ticks on which it has been seen, and those since the last.
    seen: u32,
    quiet: u32,
    /// The recent deaths on the way or there.
    deaths: f32,
    /// When it last had the flag, counted in the flag's moves; 0 if it never has.
    turn: u32,
}

impl SightedHeap {
    fn is_believed(&self, resource: Resource) -> bool {
        self.resource == resource && self.seen >= CONVINCING_TICKS
    }

    fn cost(&self) -> f32 {
        trip_ticks(self.place.steps_to(HOME)) as f32 * (1.0 + self.deaths * RISK_PER_DEATH)
    }
}

#[derive(Default)]
pub struct Sightings(Vec<SightedHeap>);

impl Sightings {
    pub fn learn(&mut self, sightings: &[Delivery], losses: &[Loss]) {
        for heap in &mut self.0 {
            heap.deaths = heap.deaths * FADING + deaths_on_the_way(losses, heap.place);
            heap.quiet += 1;
        }
        for sighting in sightings {
            self.add(HOME.shifted(sighting.place), sighting.resource);
        }
        self.0.retain(|heap| heap.quiet <= FORGETTING_TICKS);
    }

    fn add(&mut self, place: Cell, resource: Resource) {
        let known = self.0.iter_mut().find(|heap| heap.resource == resource && heap.place.within(HEAP_CELLS, place));
        if let Some(heap) = known {
            // A heap counts once a tick, however many commanders see it.
            if heap.quiet > 0 {
                heap.last_seen = place;
                heap.seen += 1;
                heap.quiet = 0;
            }
        } else if self.0.len() < MOST_HEAPS {
            self.0.push(SightedHeap { place, last_seen: place, resource, seen: 1, quiet: 0, deaths: 0.0, turn: 0 });
        }
    }

    /// Whether a commander still sees the heap that a flag at `place` was planted on.
    pub fn is_watched(&self, place: Cell) -> bool {
        self.0.iter().any(|heap| heap.place == place)
    }

    /// The steps to each heap of `resource`.
    pub fn steps_to(&self, resource: Resource) -> impl Iterator<Item = u32> {
        self.0.iter().filter(move |heap| heap.is_believed(resource)).map(|heap| heap.place.steps_to(HOME))
    }

    /// Gives the flag to the next heap. The cheapest few take turns, a new one first, so that a road is open before
    /// another's heap runs out.
    pub fn take_turn(&mut self, resource: Resource) -> Option<Cell> {
        let last_turn = self.0.iter().map(|heap| heap.turn).max()?;
        let mut cheapest: Vec<_> = self.0.iter_mut().filter(|heap| heap.is_believed(resource)).collect();
        cheapest.sort_by(|one, other| one.cost().total_cmp(&other.cost()));
        let heap = cheapest.into_iter().take(ROADS).min_by_key(|heap| heap.turn)?;
        heap.turn = last_turn + 1;
        heap.place = heap.last_seen;
        Some(heap.place)
    }
}
