//! The ring of anthills, and copies of a place that are as good for each of them.

use crate::basics::chance::Chance;
use crate::basics::grid::{Cell, Size};
use crate::map::even::geometry::{
    HALF_TURNS, Landmark, Point, cell_at, clamped, heading, length, scaled, spread, turned, walk,
};

const NUDGES: u32 = 2000;
/// A place is shared by every anthill that is at most so many times as far from it as the nearest.
const SHARING: f64 = 1.2;
/// What each cell of nudging, squared, counts beside each step of unevenness, squared.
const RELUCTANCE: f64 = 0.01;

pub struct Ring {
    size: Size,
    /// From one anthill to the next, and half of that.
    pub turn: Point,
    pub half_turn: Point,
    pub anthills: Vec<Landmark>,
}

impl Ring {
    /// `spacing` is the distance between neighbours, as a share of the map's shorter side.
    pub fn new(size: Size, count: usize, spacing: f64, chance: &mut Chance) -> Self {
        let side = f64::from(size.shorter_side());
        let half_turn @ [_, sine] = HALF_TURNS[count - 2];
        let radius = (spacing * side / (2.0 * sine)).clamp(count as f64 * 0.4 + 1.0, side * 0.37);
        let mut ring = Self { size, turn: turned(half_turn, half_turn), half_turn, anthills: Vec::new() };
        let first = scaled(heading(chance), radius);
        ring.anthills = ring.turns_of(first).take(count).map(|planned| ring.landmark(planned)).collect();
        ring.even_out((radius / 25.0) as i32 + 1, chance);
        ring
    }

    /// The planned place of the first anthill. Every other place is planned for that one, and then copied.
    pub fn first(&self) -> Point {
        self.anthills[0].planned
    }

    pub fn centre(&self) -> Landmark {
        self.landmark([0.0; 2])
    }

    /// `point`, and the same for each further anthill.
    pub fn copies_of(&self, point: Point) -> impl Iterator<Item = Point> + use<> {
        self.turns_of(point).take(self.anthills.len())
    }

    /// The anthills that `point` is near enough to be worked from.
    pub fn sharers(&self, point: Point) -> Vec<usize> {
        let distances = Vec::from_iter(self.anthills.iter().map(|anthill| apart(anthill.planned, point)));
        let nearest = distances.iter().copied().fold(f64::MAX, f64::min);
        (0..distances.len()).filter(|&anthill| distances[anthill] <= nearest * SHARING).collect()
    }

    /// A copy of `point` for each anthill, nudged until the walks to it are those of the average copy.
    pub fn even_copies(&self, point: Point) -> Vec<Landmark> {
        let count = self.anthills.len();
        let mut copies = Vec::from_iter(self.copies_of(point).map(|planned| self.landmark(planned)));
        let nest = |sharer: usize, copy: usize| self.anthills[(sharer + copy) % count].cell;
        let mean_walk = |sharer: usize| {
            (0..count).map(|copy| walk(nest(sharer, copy), copies[copy].cell)).sum::<f64>() / count as f64
        };
        let wanted = Vec::from_iter(self.sharers(point).into_iter().map(|sharer| (sharer, mean_walk(sharer))));
        for (copy, landmark) in copies.iter_mut().enumerate() {
            let start = landmark.cell;
            let flaw = |cell: Cell| {
                let errors = wanted.iter().map(|&(sharer, steps)| walk(nest(sharer, copy), cell) - steps);
                errors.map(|error| error * error).sum::<f64>() + RELUCTANCE * f64::from(start.distance_squared(cell))
            };
            let reach = (self.size.shorter_side() / 20).min(32);
            landmark.cell = self.size.disc(start, reach).min_by(|&a, &b| flaw(a).total_cmp(&flaw(b))).unwrap_or(start);
        }
        copies
    }

    fn turns_of(&self, point: Point) -> impl Iterator<Item = Point> + use<> {
        let turn = self.turn;
        std::iter::successors(Some(point), move |&point| Some(turned(point, turn)))
    }

    fn landmark(&self, planned: Point) -> Landmark {
        Landmark { planned, cell: cell_at(self.size, planned) }
    }

    /// Nudges one anthill at a time, and keeps what makes the walks more equal.
    fn even_out(&mut self, stride: i32, chance: &mut Chance) {
        let mut least = self.unevenness();
        for _ in 0..NUDGES {
            let nudged = chance.below(self.anthills.len() as u32) as usize;
            let before = self.anthills[nudged].cell;
            let nudge = (chance.between(-stride, stride), chance.between(-stride, stride));
            let after = clamped(self.size, before.shifted(nudge).xy());
            if self.anthills.iter().any(|anthill| anthill.cell == after) {
                continue;
            }
            self.anthills[nudged].cell = after;
            let unevenness = self.unevenness();
            if unevenness <= least {
                least = unevenness;
            } else {
                self.anthills[nudged].cell = before;
            }
        }
    }

    fn unevenness(&self) -> f64 {
        let nests = || self.anthills.iter().map(|anthill| anthill.cell);
        let to_centre = spread(nests().map(|nest| walk(nest, self.centre().cell)));
        let to_neighbours = spread(nests().zip(nests().cycle().skip(1)).map(|(nest, next)| walk(nest, next)));
        let nudged = |anthill: &Landmark| anthill.cell.distance_squared(cell_at(self.size, anthill.planned));
        to_centre + to_neighbours * 0.25 + RELUCTANCE * f64::from(self.anthills.iter().map(nudged).sum::<u32>())
    }
}

pub fn apart(one: Point, other: Point) -> f64 {
    length([one[0] - other[0], one[1] - other[1]])
}
