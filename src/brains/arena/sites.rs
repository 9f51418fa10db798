//! The heaps that a queen knows of from the loads that come in.

use super::habits::HEAP_CELLS;
use super::reckoning::{FADING, deaths_on_the_way, trip_ticks};
use crate::basics::grid::Cell;
use crate::battle::{Delivery, Loss, Order};
use crate::brains::common::{HOME, wants};
use crate::map::Resource;

const MOST_SITES: usize = 32;
/// The ticks between loads that she expects of a new heap, and of one that workers have been kept away from.
const FIRST_GAP: f32 = 200.0;
const GAP_AFTER_A_PAUSE: f32 = 1000.0;

struct Site {
    place: Cell,
    resource: Resource,
    recent_loads: f32,
    /// The recent deaths on the way or there.
    recent_deaths: f32,
    all_loads: u32,
    /// The ticks since its last load, of those on which one could have come.
    quiet_ticks: u32,
    /// A running mean of the ticks between its loads.
    usual_gap: f32,
    /// The turns with the flag that it is owed.
    turns_due: f32,
}

impl Site {
    fn new(place: Cell, resource: Resource) -> Self {
        Self {
            place,
            resource,
            recent_loads: 1.0,
            recent_deaths: 0.0,
            all_loads: 1,
            quiet_ticks: 0,
            usual_gap: FIRST_GAP,
            turns_due: 0.0,
        }
    }

    fn count_load(&mut self, place: Cell) {
        self.place = place;
        self.recent_loads += 1.0;
        self.all_loads += 1;
        self.usual_gap = self.usual_gap * 0.9 + self.quiet_ticks as f32 * 0.1;
        self.quiet_ticks = 0;
    }

    fn trip_ticks(&self) -> u32 {
        trip_ticks(self.place.steps_to(HOME))
    }

    /// A heap appeals the more, the nearer, safer and better attested it is.
    fn appeal(&self) -> f32 {
        let risk = self.recent_deaths / (self.recent_loads + 20.0);
        let doubt = 0.3 / self.all_loads as f32;
        let worth = 100.0 / (self.trip_ticks() as f32 * (1.0 + 6.0 * risk) * (1.0 + doubt));
        // The cube gives the best heaps most of the turns.
        worth * worth * worth
    }

    /// A busy heap that falls silent has run out. One that few go to gets the time for a trip.
    fn is_spent(&self) -> bool {
        let ten_gaps = (self.usual_gap * 10.0) as u32;
        let slow_trip = self.trip_ticks() * 3 / 2 + 40;
        self.quiet_ticks > ten_gaps.clamp(30, slow_trip)
    }
}

#[derive(Default)]
pub struct Sites(Vec<Site>);

impl Sites {
    /// Takes in one tick's news. `war` is the war flag, which keeps workers away.
    pub fn learn(&mut self, deliveries: &[Delivery], losses: &[Loss], order: Order, war: Option<Cell>) {
        for site in &mut self.0 {
            site.recent_loads *= FADING;
            site.recent_deaths = site.recent_deaths * FADING + deaths_on_the_way(losses, site.place);
            let is_at_war = war.is_some_and(|war| war.within(HEAP_CELLS, site.place));
            if wants(order, site.resource) && !is_at_war {
                site.quiet_ticks += 1;
            } else {
                // No worker goes there now, so its silence says nothing.
                site.quiet_ticks = 0;
                site.usual_gap = GAP_AFTER_A_PAUSE;
            }
        }
        for delivery in deliveries {
            self.add(HOME.shifted(delivery.place), delivery.resource);
        }
        self.0.retain(|site| !site.is_spent());
    }

    fn add(&mut self, place: Cell, resource: Resource) {
        let nearby = self.0.iter_mut().filter(|site| site.resource == resource && site.place.within(HEAP_CELLS, place));
        if let Some(site) = nearby.max_by_key(|site| site.all_loads) {
            site.count_load(place);
        } else if self.0.len() < MOST_SITES {
            self.0.push(Site::new(place, resource));
        }
    }

    /// The steps to each heap of `resource`.
    pub fn steps_to(&self, resource: Resource) -> impl Iterator<Item = u32> {
        self.0.iter().filter(move |site| site.resource == resource).map(|site| site.place.steps_to(HOME))
    }

    /// Gives the flag to the next heap. They take turns, the near and safe ones most often, so that no
    /// heap draws a crowd that will find it gone.
    pub fn take_turn(&mut self, resource: Resource) -> Option<Cell> {
        let mut sites: Vec<&mut Site> = self.0.iter_mut().filter(|site| site.resource == resource).collect();
        let total_appeal: f32 = sites.iter().map(|site| site.appeal()).sum();
        for site in &mut sites {
            site.turns_due += site.appeal() / total_appeal;
        }
        let site = sites.into_iter().max_by(|one, other| one.turns_due.total_cmp(&other.turns_due))?;
        site.turns_due -= 1.0;
        Some(site.place)
    }
}
