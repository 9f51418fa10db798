//! The ring of anthills, and copies of a place that are as good for each of them.

use crate::basics::chance::Chance;
use crate::basics::grid::{Cell, Size};
use crate::map::even::geometry::{
    Landmark, Point, apart, clamped, half_turn, heading, nudged, nudging_stride, ring_radius, scaled, spread, turned,
    turned_copies, walk,
};

const NUDGES: u32 = 2000;
/// A place is shared by every anthill that is at most so many times as far from it as the nearest.
const SHARING: f64 = 1.2;
/// What each cell of nudging, squared, counts beside each step of unevenness, squared.
const RELUCTANCE: f64 = 0.01;

pub struct Ring {
    size: Size,
    /// The turn from one anthill to the next, and half of that.
    pub turn: Point,
    pub half_turn: Point,
    pub anthills: Vec<Landmark>,
}

impl Ring {
    /// `spacing` is the distance between neighbours, as a share of the map's shorter side.
    pub fn new(size: Size, count: usize, spacing: f64, chance: &mut Chance) -> Self {
        let half_turn = half_turn(count);
        let turn = turned(half_turn, half_turn);
        let radius = ring_radius(count, spacing, f64::from(size.shorter_side()));
        let first = scaled(heading(chance), radius);
        let anthills = turned_copies(first, turn, count).map(|planned| Landmark::new(size, planned)).collect();
        let mut ring = Self { size, turn, half_turn, anthills };
        ring.even_out(nudging_stride(radius), chance);
        ring
    }

    /// The planned place of the first anthill. Every other place is planned for that one, and then copied.
    pub fn first(&self) -> Point {
        self.anthills[0].planned
    }

    pub fn centre(&self) -> Landmark {
        Landmark::new(self.size, [0.0; 2])
    }

    /// `point`, and the same for each further anthill.
    pub fn copies_of(&self, point: Point) -> impl Iterator<Item = Point> + use<> {
        turned_copies(point, self.turn, self.anthills.len())
    }

    /// The anthills that `point` is near enough to be worked from.
    pub fn sharers(&self, point: Point) -> Vec<usize> {
        let distances: Vec<f64> = self.anthills.iter().map(|anthill| apart(anthill.planned, point)).collect();
        let nearest = distances.iter().copied().fold(f64::MAX, f64::min);
        (0..distances.len()).filter(|&anthill| distances[anthill] <= nearest * SHARING).collect()
    }

    /// A copy of `point` for each anthill, nudged until the walks to it are those of the average copy.
    pub fn even_copies(&self, point: Point) -> Vec<Landmark> {
        let count = self.anthills.len();
        let mut copies: Vec<Landmark> =
            self.copies_of(point).map(|planned| Landmark::new(self.size, planned)).collect();
        // A later copy is shared by anthills that lie as much further round the ring.
        let nest = |sharer: usize, copy: usize| self.anthills[(sharer + copy) % count].cell;
        let mean_walk = |sharer: usize| {
            (0..count).map(|copy| walk(nest(sharer, copy), copies[copy].cell)).sum::<f64>() / count as f64
        };
        let wanted: Vec<(usize, f64)> =
            self.sharers(point).into_iter().map(|sharer| (sharer, mean_walk(sharer))).collect();
        for (copy, landmark) in copies.iter_mut().enumerate() {
            let start = landmark.cell;
            let flaw = |cell: Cell| {
                let errors = wanted.iter().map(|&(sharer, steps)| walk(nest(sharer, copy), cell) - steps);
                errors.map(|error| error * error).sum::<f64>() + RELUCTANCE * f64::from(start.distance_squared(cell))
            };
            let reach = (self.size.shorter_side() / 20).min(32);
            let best = self.size.disc(start, reach).min_by(|&one, &other| flaw(one).total_cmp(&flaw(other)));
            landmark.cell = best.unwrap_or(start);
        }
        copies
    }

    /// Nudges one anthill at a time, and keeps what makes the walks more equal.
    fn even_out(&mut self, stride: i32, chance: &mut Chance) {
        let mut least = self.unevenness();
        for _ in 0..NUDGES {
            let index = chance.below(self.anthills.len() as u32) as usize;
            let before = self.anthills[index].cell;
            let after = clamped(self.size, nudged(before, stride, chance).xy());
            if self.anthills.iter().any(|anthill| anthill.cell == after) {
                continue;
            }
            self.anthills[index].cell = after;
            let unevenness = self.unevenness();
            if unevenness <= least {
                least = unevenness;
            } else {
                self.anthills[index].cell = before;
            }
        }
    }

    fn unevenness(&self) -> f64 {
        let nests = || self.anthills.iter().map(|anthill| anthill.cell);
        let to_centre = spread(nests().map(|nest| walk(nest, self.centre().cell)));
        let to_neighbours = spread(nests().zip(nests().cycle().skip(1)).map(|(nest, next)| walk(nest, next)));
        let nudges: u32 = self.anthills.iter().map(|anthill| anthill.nudge_squared(self.size)).sum();
        to_centre + to_neighbours * 0.25 + RELUCTANCE * f64::from(nudges)
    }
}
