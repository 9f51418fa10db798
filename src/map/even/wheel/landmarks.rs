//! Where the anthills and the hearts of the heaps lie on a wheel.

use crate::basics::chance::Chance;
use crate::basics::grid::{Cell, Size};
use crate::map::even::geometry::{
    Landmark, Point, between, cell_at, clamped, effort, half_turn, heading, nudged, nudging_stride, ring_radius,
    scaled, spread, turned, turned_copies, walk,
};
use crate::map::even::outline::Road;
use crate::settings::Settings;

/// The steps from an anthill to its own heaps, where there is room.
const NEAR_FOOD_STEPS: f64 = 30.0;
const FARTHER_FOOD_STEPS: f64 = 50.0;
const POINTS_STEPS: f64 = 44.0;
/// Where the middle between two neighbours is nearer than this, their own heaps move closer in proportion.
const ROOMY_HALF_SPACING: f64 = 80.0;
/// No border heap lies farther from the centre than this share of the map's shorter side.
const FARTHEST: f64 = 0.43;
const NUDGES: u32 = 6000;

/// The hearts of one colony's own heaps.
pub struct Home {
    pub near_food: Cell,
    pub farther_food: Cell,
    pub points: Cell,
}

/// The kinds of landmark that are nudged.
#[derive(Clone, Copy)]
enum Kind {
    Anthill,
    Border,
    Halfway,
}

/// The lists go round the centre. What lies between two anthills has the index of the first.
pub struct Landmarks {
    size: Size,
    /// The turn from one anthill to the next.
    pub turn: Point,
    pub anthills: Vec<Landmark>,
    pub borders: Vec<Landmark>,
    pub halfways: Vec<Landmark>,
    pub homes: Vec<Home>,
}

impl Landmarks {
    /// A lone colony gets the map of two.
    pub fn new(settings: &Settings, chance: &mut Chance) -> Self {
        let size = settings.size();
        let side = f64::from(size.shorter_side());
        let count = settings.colonies.max(2) as usize;
        let half_turn = half_turn(count);
        let turn = turned(half_turn, half_turn);

        let spacing = settings.spacing_min + (settings.spacing_max - settings.spacing_min) * between(0.3, 0.7, chance);
        let radius = ring_radius(count, spacing, side);
        // The middle between two neighbours lies `to_middle` from the centre, and `half_spacing` from each of them.
        let [to_middle, half_spacing] = scaled(half_turn, radius);
        let to_border = border_radius(radius, to_middle, half_spacing, side, chance);

        let towards_anthill = heading(chance);
        let towards_border = turned(towards_anthill, half_turn);
        let ring =
            |first: Point| turned_copies(first, turn, count).map(|planned| Landmark::new(size, planned)).collect();
        let mut landmarks = Self {
            size,
            turn,
            anthills: ring(scaled(towards_anthill, radius)),
            borders: ring(scaled(towards_border, to_border)),
            halfways: ring(scaled(towards_border, to_middle.max(to_border * 0.5))),
            homes: Vec::new(),
        };
        landmarks.even_out(nudging_stride(radius), chance);
        landmarks.homes = landmarks.plan_homes(settings, (half_spacing / ROOMY_HALF_SPACING).min(1.0), chance);
        landmarks
    }

    pub fn nests(&self) -> Vec<Cell> {
        self.anthills.iter().map(|anthill| anthill.cell).collect()
    }

    pub fn centre(&self) -> Cell {
        cell_at(self.size, [0.0; 2])
    }

    /// A road from each anthill to each heap that is its own or that it shares.
    pub fn roads(&self) -> Vec<Road> {
        let count = self.anthills.len();
        let mut roads = Vec::new();
        for (index, home) in self.homes.iter().enumerate() {
            let previous = (index + count - 1) % count;
            let hearts = [
                self.borders[index].cell,
                self.halfways[index].cell,
                self.borders[previous].cell,
                self.halfways[previous].cell,
                self.centre(),
                home.near_food,
                home.farther_food,
                home.points,
            ];
            roads.extend(hearts.map(|heart| Road { nest: self.anthills[index].cell, heart }));
        }
        roads
    }

    /// The landmarks that the ground is bent to follow.
    pub fn anchors(&self) -> Vec<Landmark> {
        let centre = Landmark::new(self.size, [0.0; 2]);
        [&self.anthills[..], &self.borders, &[centre]].concat()
    }

    /// Nudges one landmark at a time, and keeps what makes the walks more equal.
    fn even_out(&mut self, stride: i32, chance: &mut Chance) {
        let mut least = self.unevenness();
        for _ in 0..NUDGES {
            let kind = chance.pick(&[Kind::Anthill, Kind::Border, Kind::Halfway]).expect("there are kinds");
            let index = chance.below(self.anthills.len() as u32) as usize;
            let before = *self.cell_mut(kind, index);
            let after = nudged(before, stride, chance);
            if !self.size.contains(after) || self.anthills.iter().any(|anthill| anthill.cell == after) {
                continue;
            }
            *self.cell_mut(kind, index) = after;
            let unevenness = self.unevenness();
            if unevenness <= least {
                least = unevenness;
            } else {
                *self.cell_mut(kind, index) = before;
            }
        }
    }

    fn cell_mut(&mut self, kind: Kind, index: usize) -> &mut Cell {
        match kind {
            Kind::Anthill => &mut self.anthills[index].cell,
            Kind::Border => &mut self.borders[index].cell,
            Kind::Halfway => &mut self.halfways[index].cell,
        }
    }

    /// How much the colonies' walks differ. Those to the riches count most, and nudging itself counts a little.
    fn unevenness(&self) -> f64 {
        let to_centre = spread(self.anthills.iter().map(|anthill| walk(anthill.cell, self.centre())));
        let to_borders = self.spread_of_walks_to(&self.borders);
        let to_halfways = self.spread_of_walks_to(&self.halfways);
        let to_rivals = spread(self.neighbours().map(|[nest, next]| walk(nest, next)));
        let all = self.anthills.iter().chain(&self.borders).chain(&self.halfways);
        let nudges: u32 = all.map(|landmark| landmark.nudge_squared(self.size)).sum();
        to_centre + to_borders + to_halfways * 0.05 + to_rivals * 0.1 + f64::from(nudges) * 0.01
    }

    /// Each anthill with the next.
    fn neighbours(&self) -> impl Iterator<Item = [Cell; 2]> {
        let count = self.anthills.len();
        (0..count).map(move |index| [self.anthills[index].cell, self.anthills[(index + 1) % count].cell])
    }

    /// Each of the `shared` heaps is walked to from the two anthills beside it.
    fn spread_of_walks_to(&self, shared: &[Landmark]) -> f64 {
        spread(self.neighbours().zip(shared).flat_map(|(pair, heap)| pair.map(|nest| walk(nest, heap.cell))))
    }

    /// A colony's own heaps lie behind and beside its anthill, out of the way to the shared ones.
    fn plan_homes(&self, settings: &Settings, scale: f64, chance: &mut Chance) -> Vec<Home> {
        // Each of these is a turn from straight outwards, to the side that `hand` says or to the other.
        let hand = if chance.percent(50) { 1.0 } else { -1.0 };
        let to_near_food = [1.0, hand * between(0.0, 0.5, chance)];
        let to_farther_food = [between(-0.1, 0.4, chance), -hand];
        let to_points = [between(-0.4, 0.1, chance), hand];
        let clear_of_mound = f64::from(settings.mound_radius) * 1.5 + 2.0;
        let heart = |anthill: &Landmark, turn: Point, steps: f64| {
            let way = turned(anthill.planned, turn);
            let [east, south] = scaled(way, (steps * scale).max(clear_of_mound) / effort(way));
            let cell = anthill.cell.shifted((east.round() as i32, south.round() as i32));
            clamped(self.size, cell.xy())
        };
        let home = |anthill: &Landmark| Home {
            near_food: heart(anthill, to_near_food, NEAR_FOOD_STEPS),
            farther_food: heart(anthill, to_farther_food, FARTHER_FOOD_STEPS),
            points: heart(anthill, to_points, POINTS_STEPS),
        };
        self.anthills.iter().map(home).collect()
    }
}

/// How far from the centre the border heaps lie: beyond the middle of two neighbours if that fits, and else before it.
fn border_radius(ring_radius: f64, to_middle: f64, half_spacing: f64, side: f64, chance: &mut Chance) -> f64 {
    // Close neighbours get a longer way to their border heap, so that it isn't on their doorstep.
    let offset = half_spacing * between(0.5, 0.9, chance) + (side * 0.23 - half_spacing).max(0.0);
    let beyond = to_middle + offset;
    let before = to_middle - offset;
    let would_crowd_centre = before < side * 0.12;
    if beyond < side * FARTHEST || would_crowd_centre {
        beyond.max(ring_radius * 1.2).min(side * FARTHEST)
    } else {
        before
    }
}
