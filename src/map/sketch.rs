//! A map drawn from a few strokes, whose edges are then made ragged.

use serde::Deserialize;

use super::field::Noise;
use super::ground::Map;
use super::resource::Resource;
use crate::basics::chance::Chance;
use crate::basics::error::{Error, Result};
use crate::basics::grid::{Cell, Grid, Size};
use crate::basics::limits::MAX_COLONIES;

const SIDES: std::ops::RangeInclusive<u32> = 16..=600;
const MOST_LEGS: usize = 300;
const MOST_RADIUS: u32 = 100;

/// A disc at `at`, drawn out through the places of `to`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stroke {
    at: [u16; 2],
    #[serde(default)]
    to: Vec<[u16; 2]>,
    radius: u32,
    /// The food or points on each cell.
    units: Option<u32>,
}

/// What a stroke leaves on its cells.
#[derive(Clone, Copy)]
enum Paint {
    Rock,
    Heap(Resource, u32),
}

impl Paint {
    fn new(resource: Option<Resource>, units: Option<u32>) -> Result<Self> {
        match (resource, units) {
            (None, None) => Ok(Self::Rock),
            (None, Some(_)) => Err(Error::bad_input("rock has no `units`")),
            (Some(resource), Some(units @ 1..=Map::MAX_UNITS)) => Ok(Self::Heap(resource, units)),
            (Some(_), _) => Err(Error::bad_input(format!("a heap needs `units`, from 1 to {}", Map::MAX_UNITS))),
        }
    }
}

pub struct Sketch {
    map: Map,
    ragged: Grid<f32>,
    legs: usize,
}

impl Sketch {
    pub fn new([width, height]: [u32; 2], seed: u64) -> Result<Self> {
        if !SIDES.contains(&width) || !SIDES.contains(&height) {
            return Err(Error::bad_input(format!("a side takes {} to {} cells", SIDES.start(), SIDES.end())));
        }
        let size = Size { width, height };
        let ragged = Noise::new(size, 26.0, 3, &mut Chance::of_colony(seed, MAX_COLONIES)).grid(size);
        Ok(Self { map: Map::bare(size), ragged, legs: 0 })
    }

    /// Draws a heap of `resource`, or rock if that is `None`. Rock must come before the heaps, which go round it.
    pub fn draw(&mut self, stroke: &Stroke, resource: Option<Resource>) -> Result<()> {
        self.legs += stroke.to.len().max(1);
        if self.legs > MOST_LEGS || stroke.radius > MOST_RADIUS {
            return Err(Error::bad_input(format!(
                "a map takes at most {MOST_LEGS} discs and legs of strokes, with a radius of at most {MOST_RADIUS}"
            )));
        }
        let paint = Paint::new(resource, stroke.units)?;
        let mut from = self.cell(stroke.at)?;
        if stroke.to.is_empty() {
            self.draw_leg(from, from, stroke.radius, paint);
        }
        for &place in &stroke.to {
            let to = self.cell(place)?;
            self.draw_leg(from, to, stroke.radius, paint);
            from = to;
        }
        Ok(())
    }

    fn draw_leg(&mut self, from: Cell, to: Cell, radius: u32, paint: Paint) {
        let (from_x, from_y) = from.xy();
        let (to_x, to_y) = to.xy();
        // This disc holds the whole leg, however ragged its edge is.
        let middle = Cell::new((from_x + to_x) / 2, (from_y + to_y) / 2);
        let reach = from.steps_to(to) / 2 + 2 * radius + 2;
        let raggedness = (0.5 * radius as f32).min(6.0);
        for cell in self.map.size().disc(middle, reach) {
            if distance_to_leg(cell, from, to) > radius as f32 + self.ragged[cell] * raggedness {
                continue;
            }
            match paint {
                Paint::Rock => self.map.rock[cell] = true,
                Paint::Heap(..) if self.map.rock[cell] => {}
                Paint::Heap(resource, units) => self.map.stock[cell][resource as usize] = units,
            }
        }
    }

    pub fn put_anthill(&mut self, place: [u16; 2]) -> Result<()> {
        let cell = self.cell(place)?;
        if self.map.rock[cell] || self.map.nests.contains(&cell) || self.map.nests.len() == MAX_COLONIES {
            return Err(Error::bad_input(format!(
                "no anthill can be at {place:?}; each needs an open cell of its own, and there are at most {MAX_COLONIES}"
            )));
        }
        self.map.nests.push(cell);
        Ok(())
    }

    pub fn into_map(self) -> Map {
        self.map
    }

    fn cell(&self, [x, y]: [u16; 2]) -> Result<Cell> {
        let Size { width, height } = self.map.size();
        if u32::from(x) >= width || u32::from(y) >= height {
            return Err(Error::bad_input(format!("[{x}, {y}] is off a map of {width} by {height}")));
        }
        Ok(Cell::new(x.into(), y.into()))
    }
}

/// The distance from `cell` to the nearest point on the line between `from` and `to`.
fn distance_to_leg(cell: Cell, from: Cell, to: Cell) -> f32 {
    let offset_to = |end| {
        let (east, south) = from.offset_to(end);
        (east as f32, south as f32)
    };
    let (x, y) = offset_to(cell);
    let (leg_x, leg_y) = offset_to(to);
    let share_of_leg = ((x * leg_x + y * leg_y) / (leg_x * leg_x + leg_y * leg_y).max(1.0)).clamp(0.0, 1.0);
    let gap_x = x - share_of_leg * leg_x;
    let gap_y = y - share_of_leg * leg_y;
    (gap_x * gap_x + gap_y * gap_y).sqrt()
}
