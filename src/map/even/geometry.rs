//! The geometry of a plan that is turned about the map's centre, once for each colony.

use crate::basics::chance::Chance;
use crate::basics::grid::{Cell, Size};

/// Cells east and south of the map's centre. Also a turn about it, as its cosine and sine.
pub type Point = [f64; 2];

/// Half the turn from one anthill to the next, for 2 to 8. Written out, as machines differ in their sines.
#[expect(clippy::approx_constant, reason = "the maps are drawn with these very digits")]
pub const HALF_TURNS: [Point; 7] = [
    [0.0, 1.0],
    [0.5, 0.866_025_4],
    [0.707_106_8, 0.707_106_8],
    [0.809_017, 0.587_785_3],
    [0.866_025_4, 0.5],
    [0.900_968_9, 0.433_883_7],
    [0.923_879_5, 0.382_683_4],
];

pub fn turned([x, y]: Point, [cos, sin]: Point) -> Point {
    [x * cos - y * sin, x * sin + y * cos]
}

pub fn length([x, y]: Point) -> f64 {
    (x * x + y * y).sqrt()
}

pub fn scaled([x, y]: Point, factor: f64) -> Point {
    [x * factor, y * factor]
}

pub fn between(low: f64, high: f64, chance: &mut Chance) -> f64 {
    low + (high - low) * f64::from(chance.below(1001)) / 1000.0
}

/// A point one cell from the centre, in any direction.
pub fn heading(chance: &mut Chance) -> Point {
    let point = [between(-1.0, 1.0, chance), between(-1.0, 1.0, chance)];
    if (0.3..1.0).contains(&length(point)) { scaled(point, 1.0 / length(point)) } else { heading(chance) }
}

#[derive(Clone, Copy)]
pub struct Landmark {
    /// In the symmetric plan.
    pub planned: Point,
    pub cell: Cell,
}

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
pub fn spread(steps: impl Iterator<Item = f64>) -> f64 {
    let add = |[count, sum, squares]: [f64; 3], steps: f64| [count + 1.0, sum + steps, squares + steps * steps];
    let [count, sum, squares] = steps.fold([0.0; 3], add);
    squares - sum * sum / count
}

pub fn cell_at(size: Size, [east, south]: Point) -> Cell {
    clamped(size, ((size.width / 2) as i32 + east.round() as i32, (size.height / 2) as i32 + south.round() as i32))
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
        let [east, south] = [x - f64::from(cell.x), y - f64::from(cell.y)];
        let apart = east * east + south * south + 1.0;
        let weight = 1.0 / (apart * apart);
        sum = [sum[0] + weight * (planned[0] + east), sum[1] + weight * (planned[1] + south)];
        weights += weight;
    }
    scaled(sum, 1.0 / weights)
}
