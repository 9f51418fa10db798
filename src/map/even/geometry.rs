//! The geometry of a plan that is turned about the map's centre, once for each colony.

use crate::basics::chance::Chance;
use crate::basics::grid::{Cell, Size};

/// A place, in cells east and south of the map's centre, or a turn about the centre, as its cosine and sine.
pub type Point = [f64; 2];

/// Half the turn from one anthill to the next, for 2 to 8 anthills. They are written out, as machines differ
/// in their sines.
#[expect(clippy::approx_constant, reason = "the maps are drawn with these very digits")]
const HALF_TURNS: [Point; 7] = [
    [0.0, 1.0],
    [0.5, 0.866_025_4],
    [0.707_106_8, 0.707_106_8],
    [0.809_017, 0.587_785_3],
    [0.866_025_4, 0.5],
    [0.900_968_9, 0.433_883_7],
    [0.923_879_5, 0.382_683_4],
];

/// Half the turn from one of `count` anthills to the next.
pub fn half_turn(count: usize) -> Point {
    HALF_TURNS[count - 2]
}

/// The radius of a ring of `count` anthills. `spacing` is the distance between neighbours, as a share of `side`.
pub fn ring_radius(count: usize, spacing: f64, side: f64) -> f64 {
    let [_, sine] = half_turn(count);
    // The ring must have a cell for each anthill, and leave land between them and the map's edge.
    (spacing * side / (2.0 * sine)).clamp(count as f64 * 0.4 + 1.0, side * 0.37)
}

/// The most cells by which a landmark is nudged at a time, on a ring of this `radius`.
pub fn nudging_stride(radius: f64) -> i32 {
    (radius / 25.0) as i32 + 1
}

/// `cell`, moved at random by up to `stride` cells on each axis.
pub fn nudged(cell: Cell, stride: i32, chance: &mut Chance) -> Cell {
    let east = chance.between(-stride, stride);
    let south = chance.between(-stride, stride);
    cell.shifted((east, south))
}

/// `point` and its copies, each a `turn` further round the centre, `count` in all.
pub fn turned_copies(point: Point, turn: Point, count: usize) -> impl Iterator<Item = Point> {
    std::iter::successors(Some(point), move |&copy| Some(turned(copy, turn))).take(count)
}

pub fn turned([x, y]: Point, [cos, sin]: Point) -> Point {
    [x * cos - y * sin, x * sin + y * cos]
}

pub fn length([x, y]: Point) -> f64 {
    (x * x + y * y).sqrt()
}

pub fn apart(one: Point, other: Point) -> f64 {
    length([one[0] - other[0], one[1] - other[1]])
}

pub fn scaled([x, y]: Point, factor: f64) -> Point {
    [x * factor, y * factor]
}

pub fn between(low: f64, high: f64, chance: &mut Chance) -> f64 {
    low + (high - low) * f64::from(chance.below(1001)) / 1000.0
}

/// A point one cell from the centre, in any direction.
pub fn heading(chance: &mut Chance) -> Point {
    // Points in the square's corners would favour the diagonals, and those near its middle are too coarse.
    loop {
        let point = [between(-1.0, 1.0, chance), between(-1.0, 1.0, chance)];
        if (0.3..1.0).contains(&length(point)) {
            return scaled(point, 1.0 / length(point));
        }
    }
}

#[derive(Clone, Copy)]
pub struct Landmark {
    /// Where it lies in the symmetric plan.
    pub planned: Point,
    /// Where it lies on the map, after any nudging.
    pub cell: Cell,
}

impl Landmark {
    pub fn new(size: Size, planned: Point) -> Self {
        Self { planned, cell: cell_at(size, planned) }
    }

    /// The square of the distance by which it has been nudged from its planned place.
    pub fn nudge_squared(&self, size: Size) -> u32 {
        self.cell.distance_squared(cell_at(size, self.planned))
    }
}

/// The [`effort`] of the way between two cells.
pub fn walk(from: Cell, to: Cell) -> f64 {
    let (east, south) = from.offset_to(to);
    effort([east, south].map(f64::from))
}

/// What a way costs a colony, in steps.
///
/// A way along the grid costs more than a slanting one of as many steps. It has one shortest path,
/// so every rock is a detour, and its end is farther as the crow flies: found later, and out of earshot.
pub fn effort([east, south]: Point) -> f64 {
    const ALONG_THE_GRID: f64 = 0.35;
    let along = (east.abs() - south.abs()).abs();
    (east.abs() + south.abs() + ALONG_THE_GRID * along) / (1.0 + ALONG_THE_GRID / 2.0)
}

/// The sum of the squared differences from the mean.
pub fn spread(walks: impl Iterator<Item = f64>) -> f64 {
    let mut count = 0.0;
    let mut sum = 0.0;
    let mut squares = 0.0;
    for steps in walks {
        count += 1.0;
        sum += steps;
        squares += steps * steps;
    }
    squares - sum * sum / count
}

pub fn cell_at(size: Size, [east, south]: Point) -> Cell {
    let x = (size.width / 2) as i32 + east.round() as i32;
    let y = (size.height / 2) as i32 + south.round() as i32;
    clamped(size, (x, y))
}

pub fn clamped(size: Size, (x, y): (i32, i32)) -> Cell {
    Cell::new(x.clamp(0, size.width as i32 - 1), y.clamp(0, size.height as i32 - 1))
}

pub fn distance(from: Cell, to: Cell) -> f64 {
    f64::from(from.distance_squared(to)).sqrt()
}

/// The point of the plan that `(x, y)` on the map shows. It is exact at the `anchors`, and smooth between.
pub fn planned_at(anchors: &[Landmark], x: f64, y: f64) -> Point {
    let mut sum = [0.0; 2];
    let mut weights = 0.0;
    for Landmark { planned, cell } in anchors {
        let east = x - f64::from(cell.x);
        let south = y - f64::from(cell.y);
        // An anchor's say falls with the fourth power of its distance.
        let square = east * east + south * south + 1.0;
        let weight = 1.0 / (square * square);
        sum = [sum[0] + weight * (planned[0] + east), sum[1] + weight * (planned[1] + south)];
        weights += weight;
    }
    scaled(sum, 1.0 / weights)
}
