//! Where the anthills and the hearts of the heaps lie.

use crate::basics::chance::Chance;
use crate::basics::grid::{Cell, Size};
use crate::map::even::geometry::{
    HALF_TURNS, Landmark, Point, between, cell_at, clamped, effort, heading, scaled, spread, turned, walk,
};
use crate::settings::Settings;

/// The steps from an anthill to its two heaps of food and its heap of points, where there is room.
const HOME_STEPS: [f64; 3] = [30.0, 50.0, 44.0];
const NUDGES: u32 = 6000;

/// The lists go round the centre. What lies between two anthills has the place of the first.
pub struct Landmarks {
    size: Size,
    /// From one anthill to the next.
    pub turn: Point,
    pub anthills: Vec<Landmark>,
    pub borders: Vec<Landmark>,
    pub halfways: Vec<Landmark>,
    /// For each anthill: near food, farther food, and points.
    pub homes: Vec<[Cell; 3]>,
}

impl Landmarks {
    /// A lone colony gets the map of two.
    pub fn new(settings: &Settings, chance: &mut Chance) -> Self {
        let (size, count) = (settings.size(), settings.colonies.max(2) as usize);
        let (side, half_turn) = (f64::from(size.shorter_side()), HALF_TURNS[count - 2]);
        let (turn, [cos, sin]) = (turned(half_turn, half_turn), half_turn);
        let share = settings.spacing_min + (settings.spacing_max - settings.spacing_min) * between(0.3, 0.7, chance);
        let radius = (share * side / (2.0 * sin)).clamp(count as f64 * 0.4 + 1.0, side * 0.37);
        let (to_middle, half_spacing) = (radius * cos, radius * sin);
        // Beyond the middle of two neighbours if that fits, and else before it.
        let offset = half_spacing * between(0.5, 0.9, chance) + (side * 0.23 - half_spacing).max(0.0);
        let fits = to_middle + offset < side * 0.43 || to_middle - offset < side * 0.12;
        let to_border = if fits { (to_middle + offset).max(radius * 1.2).min(side * 0.43) } else { to_middle - offset };
        let first = heading(chance);
        let ring = |start: Point| -> Vec<Landmark> {
            let points = std::iter::successors(Some(start), |&point| Some(turned(point, turn))).take(count);
            points.map(|planned| Landmark { planned, cell: cell_at(size, planned) }).collect()
        };
        let bisector = turned(first, half_turn);
        let mut landmarks = Self {
            size,
            turn,
            anthills: ring(scaled(first, radius)),
            borders: ring(scaled(bisector, to_border)),
            halfways: ring(scaled(bisector, to_middle.max(to_border * 0.5))),
            homes: Vec::new(),
        };
        landmarks.even_out(radius, chance);
        landmarks.homes = landmarks.plan_homes(settings, (half_spacing / 80.0).min(1.0), chance);
        landmarks
    }

    pub fn nests(&self) -> Vec<Cell> {
        self.anthills.iter().map(|anthill| anthill.cell).collect()
    }

    pub fn centre(&self) -> Cell {
        cell_at(self.size, [0.0; 2])
    }

    /// From each anthill to each heap that is its own or that it shares.
    pub fn roads(&self) -> impl Iterator<Item = (Cell, Cell)> {
        self.nests().into_iter().enumerate().flat_map(move |(place, nest)| {
            let sides = [place, (place + self.anthills.len() - 1) % self.anthills.len()];
            let shared = sides.into_iter().flat_map(|side| [self.borders[side].cell, self.halfways[side].cell]);
            shared.chain([self.centre()]).chain(self.homes[place]).map(move |heart| (nest, heart))
        })
    }

    /// The landmarks that the ground is bent to follow.
    pub fn anchors(&self) -> Vec<Landmark> {
        let centre = Landmark { planned: [0.0; 2], cell: self.centre() };
        [&self.anthills[..], &self.borders, &[centre]].concat()
    }

    /// Nudges one landmark at a time, and keeps what makes the walks more equal.
    fn even_out(&mut self, radius: f64, chance: &mut Chance) {
        let (count, stride) = (self.anthills.len(), (radius / 25.0) as i32 + 1);
        let mut least = self.unevenness();
        for _ in 0..NUDGES {
            let (list, place) = (chance.below(3) as usize, chance.below(count as u32) as usize);
            let before = self.list(list)[place].cell;
            let after = before.shifted((chance.between(-stride, stride), chance.between(-stride, stride)));
            if !self.size.contains(after) || self.anthills.iter().any(|anthill| anthill.cell == after) {
                continue;
            }
            self.list(list)[place].cell = after;
            match self.unevenness() {
                unevenness if unevenness <= least => least = unevenness,
                _ => self.list(list)[place].cell = before,
            }
        }
    }

    fn list(&mut self, list: usize) -> &mut [Landmark] {
        [&mut self.anthills, &mut self.borders, &mut self.halfways].into_iter().nth(list).expect("there are three")
    }

    fn unevenness(&self) -> f64 {
        let (nests, count) = (self.nests(), self.anthills.len());
        let pairs = || (0..count).map(|place| (place, [nests[place], nests[(place + 1) % count]]));
        let to_shared =
            |list: &[Landmark]| spread(pairs().flat_map(|(place, pair)| pair.map(|nest| walk(nest, list[place].cell))));
        let to_centre = spread(nests.iter().map(|nest| walk(*nest, self.centre())));
        let to_rivals = spread(pairs().map(|(_, [nest, next])| walk(nest, next)));
        let all = self.anthills.iter().chain(&self.borders).chain(&self.halfways);
        let moved: u32 = all.map(|landmark| landmark.cell.distance_squared(cell_at(self.size, landmark.planned))).sum();
        to_centre
            + to_shared(&self.borders)
            + to_shared(&self.halfways) * 0.05
            + to_rivals * 0.1
            + f64::from(moved) * 0.01
    }

    /// Behind and beside each anthill, out of the way to the shared heaps.
    fn plan_homes(&self, settings: &Settings, scale: f64, chance: &mut Chance) -> Vec<[Cell; 3]> {
        let hand = if chance.percent(50) { 1.0 } else { -1.0 };
        let ways = [
            [1.0, hand * between(0.0, 0.5, chance)],
            [between(-0.1, 0.4, chance), -hand],
            [between(-0.4, 0.1, chance), hand],
        ];
        let least = f64::from(settings.mound_radius) * 1.5 + 2.0;
        let home = |anthill: &Landmark| {
            std::array::from_fn(|heap| {
                let way = turned(anthill.planned, ways[heap]);
                let [east, south] = scaled(way, (HOME_STEPS[heap] * scale).max(least) / effort(way));
                let heart = anthill.cell.shifted((east.round() as i32, south.round() as i32));
                clamped(self.size, heart.xy())
            })
        };
        self.anthills.iter().map(home).collect()
    }
}
