//! A map drawn from a few strokes, whose edges are then made ragged.

use serde::Deserialize;

use super::field::Noise;
use super::{Map, Resource};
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
    /// On each cell, of food or points.
    units: Option<u32>,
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

    /// With `None`, rock. It must come before the heaps, which go round it.
    pub fn draw(&mut self, stroke: &Stroke, resource: Option<Resource>) -> Result<()> {
        self.legs += stroke.to.len().max(1);
        if self.legs > MOST_LEGS || stroke.radius > MOST_RADIUS {
            return Err(Error::bad_input(format!(
                "a map takes at most {MOST_LEGS} discs and legs of strokes, with a radius of at most {MOST_RADIUS}"
            )));
        }
        let units = match (resource, stroke.units) {
            (None, None) => 0,
            (Some(_), Some(units @ 1..=Map::MAX_UNITS)) => units,
            (None, _) => return Err(Error::bad_input("rock has no `units`")),
            (Some(_), _) => {
                return Err(Error::bad_input(format!("a heap needs `units`, from 1 to {}", Map::MAX_UNITS)));
            }
        };
        let mut from = self.cell(stroke.at)?;
        for &place in if stroke.to.is_empty() { std::slice::from_ref(&stroke.at) } else { &stroke.to[..] } {
            let (to, radius) = (self.cell(place)?, stroke.radius as f32);
            let middle = Cell::new((from.xy().0 + to.xy().0) / 2, (from.xy().1 + to.xy().1) / 2);
            for cell in self.map.size().disc(middle, from.steps_to(to) / 2 + 2 * stroke.radius + 2) {
                let is_inside = distance(cell, from, to) <= radius + self.ragged[cell] * (0.5 * radius).min(6.0);
                match resource {
                    None if is_inside => self.map.rock[cell] = true,
                    Some(kind) if is_inside && !self.map.rock[cell] => self.map.stock[cell][kind as usize] = units,
                    _ => {}
                }
            }
            from = to;
        }
        Ok(())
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
        (u32::from(x) < width && u32::from(y) < height)
            .then(|| Cell::new(x.into(), y.into()))
            .ok_or_else(|| Error::bad_input(format!("[{x}, {y}] is off a map of {width} by {height}")))
    }
}

/// From `cell` to the line between the other two.
fn distance(cell: Cell, from: Cell, to: Cell) -> f32 {
    let [(x, y), (dx, dy)] = [cell, to].map(|end| from.offset_to(end)).map(|(x, y)| (x as f32, y as f32));
    let along = ((x * dx + y * dy) / (dx * dx + dy * dy).max(1.0)).clamp(0.0, 1.0);
    let (across, down) = (x - along * dx, y - along * dy);
    (across * across + down * down).sqrt()
}
