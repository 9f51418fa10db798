//! The heaps that a queen knows of from the loads that come in.

use super::habits::HEAP_CELLS;
use crate::basics::grid::Cell;
use crate::battle::{Delivery, Loss, Order};
use crate::brains::skills::{HOME, wants};
use crate::map::Resource;

const MOST_SITES: usize = 32;
/// What is left after a tick of a count that halves in about five seconds.
pub const FADING: f32 = 0.993;

pub struct Site {
    place: Cell,
    resource: Resource,
    /// Recent loads, and recent deaths on the way or there.
    loads: f32,
    deaths: f32,
    total: u32,
    /// Ticks since its last load, of those on which one could have come.
    quiet: u32,
    usual_gap: f32,
    /// The turns with the flag that it is owed.
    due: f32,
}

impl Site {
    pub fn steps(&self) -> u32 {
        self.place.steps_to(HOME)
    }

    fn trip(&self) -> u32 {
        trip(self.steps())
    }

    fn appeal(&self) -> f32 {
        let (risk, doubt) = (self.deaths / (self.loads + 20.0), 0.3 / self.total as f32);
        let worth = 100.0 / (self.trip() as f32 * (1.0 + 6.0 * risk) * (1.0 + doubt));
        worth * worth * worth
    }

    /// A busy heap that falls silent has run out. One that few go to gets the time for a trip.
    fn is_spent(&self) -> bool {
        self.quiet > ((self.usual_gap * 10.0) as u32).clamp(30, self.trip() * 3 / 2 + 40)
    }
}

#[derive(Default)]
pub struct Sites(Vec<Site>);

impl Sites {
    /// `war` is the war flag, which keeps workers away.
    pub fn learn(&mut self, deliveries: &[Delivery], losses: &[Loss], order: Order, war: Option<Cell>) {
        for site in &mut self.0 {
            (site.loads, site.deaths, site.quiet) = (site.loads * FADING, site.deaths * FADING, site.quiet + 1);
            if !wants(order, site.resource) || war.is_some_and(|war| war.within(HEAP_CELLS, site.place)) {
                (site.quiet, site.usual_gap) = (0, 1000.0);
            }
            site.deaths +=
                losses.iter().filter(|loss| is_on_the_way(HOME.shifted(loss.place), site.place)).count() as f32;
        }
        deliveries.iter().for_each(|delivery| self.add(HOME.shifted(delivery.place), delivery.resource));
        self.0.retain(|site| !site.is_spent());
    }

    fn add(&mut self, place: Cell, resource: Resource) {
        let is_room = self.0.len() < MOST_SITES;
        let same = self.0.iter_mut().filter(|site| site.resource == resource && site.place.within(HEAP_CELLS, place));
        match same.max_by_key(|site| site.total) {
            Some(site) => {
                site.usual_gap = site.usual_gap * 0.9 + site.quiet as f32 * 0.1;
                (site.place, site.loads, site.total, site.quiet) = (place, site.loads + 1.0, site.total + 1, 0);
            }
            None if is_room => self.0.push(Site {
                place,
                resource,
                loads: 1.0,
                deaths: 0.0,
                total: 1,
                quiet: 0,
                usual_gap: 200.0,
                due: 0.0,
            }),
            None => {}
        }
    }

    pub fn of(&self, resource: Resource) -> impl Iterator<Item = &Site> {
        self.0.iter().filter(move |site| site.resource == resource)
    }

    /// The next to get the flag. They take turns, the near and safe ones most often, so that no
    /// heap draws a crowd that will find it gone.
    pub fn next(&mut self, resource: Resource) -> Option<Cell> {
        let total: f32 = self.of(resource).map(Site::appeal).sum();
        let mut sites = Vec::from_iter(self.0.iter_mut().filter(|site| site.resource == resource));
        sites.iter_mut().for_each(|site| site.due += site.appeal() / total);
        let site = sites.into_iter().max_by(|a, b| a.due.total_cmp(&b.due))?;
        site.due -= 1.0;
        Some(site.place)
    }
}

/// The ticks of a worker's round to a heap that is so many steps away.
pub fn trip(steps: u32) -> u32 {
    2 * steps + 20
}

/// Whether `place` is by the heap at `end`, or by the line from home to there.
pub fn is_on_the_way(place: Cell, end: Cell) -> bool {
    let ((x, y), (east, south)) = (place.xy(), end.xy());
    let (along, across, length) = (x * east + y * south, x * south - y * east, end.distance_squared(HOME));
    place.within(HEAP_CELLS, end)
        || (0..=length as i32).contains(&along) && across.unsigned_abs() <= 12 * length.isqrt()
}
