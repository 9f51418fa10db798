//! The same ridges and boulders for every colony, with a pass wherever a road crosses them.

use noise::{NoiseFn, Perlin};

use super::geometry::{Point, cell_at, distance, planned_at, turned_copies};
use super::heaps::{Heap, Wall};
use super::outline::{Outline, Road};
use crate::basics::chance::Chance;
use crate::basics::grid::{Cell, Grid, Size};
use crate::map::field::{self, ALWAYS, Heights, NEVER, Noise};
use crate::map::ground::Map;
use crate::map::rock;
use crate::settings::{Plan, Settings};

/// The distance from the edge of a heap to the wall round it, on a map with room.
const RIM_CELLS: f64 = 19.0;
const PASS_RADIUS: f64 = 3.0;
/// The cosine of the angle, seen from its heap, by which a screen reaches to either side of a road.
const SCREEN_REACH: f64 = 0.42;

pub fn raise(map: &mut Map, settings: &Settings, outline: &Outline, chance: &mut Chance) {
    let size = map.size();
    let scale = field::scale_of_features(size);
    let ridges = turning_noise(size, outline, outline.grain.ridges * scale, 2, chance);
    let gaps = turning_noise(size, outline, 34.0 * scale, 1, chance);
    let boulders = turning_noise(size, outline, outline.grain.boulders * scale, 1, chance);
    let heights = rock::landscape(size, &ridges, &gaps, &boulders);
    let mut ground = Ground { heights, gaps: gaps.grid(size), boulders: boulders.grid(size), scale };
    ground.lift_the_middle();
    for heap in outline.heaps.iter().filter(|heap| heap.wall == Wall::Rim) {
        ground.raise_rim(heap, outline.grain.rims);
    }
    for heap in &outline.heaps {
        lower(&mut ground.heights, heap.heart, heap.radius() * 1.15 + 2.0);
    }
    rock::clear_round_anthills(&mut ground.heights, &outline.nests, settings);
    for road in &outline.roads {
        ground.cut_road(road);
    }
    for heap in outline.heaps.iter().filter(|heap| heap.wall == Wall::Screen) {
        ground.raise_screen(heap, outline, settings);
    }
    let count = field::share_of(size, settings.rock_share);
    rock::lay(map, &ground.heights, count);
    if settings.plan == Plan::Varied {
        // Screens and other rock may have shut an anthill or a heap in.
        let mut places = outline.nests.clone();
        places.extend(outline.heaps.iter().map(|heap| heap.heart));
        rock::connect(map, &places, &mut ground.heights, count);
    }
}

/// The heights from which the rock is picked, and the noise that keeps its edges ragged.
struct Ground {
    heights: Heights,
    gaps: Grid<f32>,
    boulders: Grid<f32>,
    scale: f64,
}

impl Ground {
    /// The roads take rock from the middle, where it matters most, and this gives it back.
    fn lift_the_middle(&mut self) {
        let size = self.heights.size();
        let centre = cell_at(size, [0.0; 2]);
        for cell in size.disc(centre, size.shorter_side() / 2) {
            let nearness = 1.0 - 2.0 * distance(centre, cell) / f64::from(size.shorter_side());
            self.heights[cell] = self.heights[cell].saturating_add((nearness.min(0.4) * 12_000.0) as u16);
        }
    }

    fn wall_radius(&self, heap: &Heap) -> f64 {
        heap.radius() + RIM_CELLS * self.scale
    }

    /// How many cells `cell` lies outside the ragged ring on which the wall of `heap` stands.
    fn beyond_wall(&self, heap: &Heap, cell: Cell) -> f32 {
        (distance(heap.heart, cell) - self.wall_radius(heap)) as f32 + self.boulders[cell] * 4.0 + self.gaps[cell] * 7.0
    }

    /// Raises a ridge round `heap`, and makes rock rarer inside it. The less `firmness`, the more gaps it has.
    fn raise_rim(&mut self, heap: &Heap, firmness: f32) {
        for cell in self.heights.size().disc(heap.heart, (self.wall_radius(heap) + 16.0) as u32) {
            let beyond = self.beyond_wall(heap, cell);
            let breach = (self.gaps[cell] * 1.5).min(0.15) * (1.0 - firmness);
            let ridge = 0.95 - beyond.abs() / (7.0 * self.scale as f32) + breach;
            let height = &mut self.heights[cell];
            let is_inside_rim = beyond < -7.0;
            *height = if is_inside_rim { *height / 2 + 1 } else { field::height(ridge).max(*height) };
        }
    }

    /// Raises an arc on the side of each anthill that has a road to `heap`, with open ground on both sides of it.
    fn raise_screen(&mut self, heap: &Heap, outline: &Outline, settings: &Settings) {
        let roads: Vec<&Road> = outline.roads.iter().filter(|road| road.heart == heap.heart).collect();
        for cell in self.heights.size().disc(heap.heart, (self.wall_radius(heap) + 18.0 * self.scale) as u32) {
            let is_near_an_anthill = outline.nests.iter().any(|nest| nest.within(settings.mound_radius + 8, cell));
            let faces_a_road = roads.iter().any(|road| cosine(heap.heart, road.nest, cell) > SCREEN_REACH);
            let is_on_ring = self.beyond_wall(heap, cell).abs() < 3.5 * self.scale as f32;
            self.heights[cell] = if is_on_ring && faces_a_road && !is_near_an_anthill {
                ALWAYS
            } else {
                self.heights[cell].min(NEVER + 1)
            };
        }
    }

    fn cut_road(&mut self, road: &Road) {
        for cell in line(road.nest, road.heart) {
            lower(&mut self.heights, cell, 1.5 * PASS_RADIUS * self.scale);
            for open in self.heights.size().disc(cell, ((PASS_RADIUS * self.scale) as u32).max(1)) {
                self.heights[open] = NEVER;
            }
        }
    }
}

/// The cosine of the angle at `corner` between the lines to `one` and `other`.
fn cosine(corner: Cell, one: Cell, other: Cell) -> f64 {
    let (one_east, one_south) = corner.offset_to(one);
    let (other_east, other_south) = corner.offset_to(other);
    let lengths = distance(corner, one) * distance(corner, other);
    f64::from(one_east * other_east + one_south * other_south) / lengths.max(1.0)
}

/// One layer of Perlin noise.
struct Octave {
    perlin: Perlin,
    /// How many times finer and fainter it is than the first octave.
    detail: f64,
    shift: f64,
}

impl Octave {
    fn new(number: u32, chance: &mut Chance) -> Self {
        let perlin = Perlin::new(chance.bits() as u32);
        Self { perlin, detail: f64::from(1 << number), shift: field::random_shift(chance) }
    }

    fn level_at(&self, point: Point, wavelength: f64) -> f64 {
        self.perlin.get(point.map(|cells| cells * self.detail / wavelength + self.shift)) / self.detail
    }
}

/// Noise that looks the same from every anthill: the sum of its copies, turned to each.
fn turning_noise(size: Size, outline: &Outline, wavelength: f64, octaves: u32, chance: &mut Chance) -> Noise {
    let mut layers = Vec::new();
    for number in 0..octaves {
        layers.push(Octave::new(number, chance));
    }
    let level_at = |point: Point| -> f64 { layers.iter().map(|layer| layer.level_at(point, wavelength)).sum() };
    let colonies = outline.nests.len();
    // A sum of unrelated copies swings wider by the root of their number, and this takes that out.
    let strength = 0.7 / (colonies as f64).sqrt();
    Noise::sampled(size, field::lattice_spacing(wavelength, octaves), |x, y| {
        let copies = turned_copies(planned_at(&outline.anchors, x, y), outline.turn, colonies);
        (copies.map(level_at).sum::<f64>() * strength) as f32
    })
}

/// Caps the heights with a bowl, so that rock ends in a curve rather than a cut.
fn lower(heights: &mut Heights, centre: Cell, radius: f64) {
    for cell in heights.size().disc(centre, (radius * 1.5) as u32) {
        let bowl = distance(centre, cell) / radius * 1.5 - 1.3;
        heights[cell] = heights[cell].min(field::height(bowl as f32));
    }
}

fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let (east, south) = from.offset_to(to);
    let steps = from.steps_to(to).max(1) as i32;
    (0..=steps).map(move |step| from.shifted((east * step / steps, south * step / steps)))
}
