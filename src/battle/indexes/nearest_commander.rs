//! Tells a worker which call she hears without her considering every commander.
//!
//! The ground around a colony's commanders is cut into square districts, more of them the more
//! workers there are to share the cost. Each lists only the commanders who can be the nearest to
//! one of its cells. Most commanders repeat the same call, so most districts need no list at all.

use super::caller::Caller;
use super::caller_group::{CALLERS_PER_GROUP, CallerGroup, PLACES, in_groups, nearest};
use crate::basics::grid::{Cell, Size};

const WORKERS_PER_DISTRICT: u32 = 40;
const SMALLEST_SIDE_LOG2: u32 = 2;
/// A colony with no more callers than this gets no districts, as one search measures them all.
const FEW_IN_ALL: usize = PLACES;
/// A square that is at most [`SMALL_SQUARE`] districts wide and has no more callers than this is not
/// divided further, as measuring them is quicker.
const FEW_IN_A_SQUARE: usize = CALLERS_PER_GROUP;
const SMALL_SQUARE: u32 = 4;

/// `H` is what is heard of a caller. Its default is silence.
#[derive(Default)]
pub struct NearestCommanderGrid<H> {
    /// Whether there are so few callers that one list serves everywhere.
    is_undivided: bool,
    /// The first cell of the first district.
    left: i32,
    top: i32,
    /// A district's side is a power of two, so that a shift finds a cell's district.
    side_log2: u32,
    columns: u32,
    rows: u32,
    radius_squared: u32,
    districts: Vec<District<H>>,
    /// The lists of all districts, one after another.
    groups: Vec<CallerGroup<H>>,
}

#[derive(Clone, Copy, Default)]
struct District<H> {
    /// What is heard on all of the district's cells, if it has no groups.
    heard: H,
    first_group: u32,
    group_count: u32,
}

impl<H: Copy + Default + PartialEq> NearestCommanderGrid<H> {
    pub fn new(mut callers: Vec<Caller>, radius: u32, workers: u32, heard_from: impl Fn(&Caller) -> H + Copy) -> Self {
        if callers.is_empty() || workers == 0 {
            return Self::default();
        }
        // Every list keeps this order, and the first in a list wins a tie.
        callers.sort_unstable_by_key(Caller::tie_break);
        if callers.len() <= FEW_IN_ALL {
            let groups = in_groups(&callers, heard_from).collect();
            return Self { is_undivided: true, radius_squared: radius * radius, groups, ..Self::default() };
        }
        let mut grid = Self::silent_around(&callers, radius, workers);
        let whole = Square { column: 0, row: 0, side: grid.columns.max(grid.rows).next_power_of_two() };
        grid.survey(whole, &mut callers, 0, heard_from);
        grid
    }

    /// What is heard of the nearest commander in range.
    #[inline]
    pub fn heard_at(&self, cell: Cell) -> H {
        if self.is_undivided {
            return self.heard_among(&self.groups, cell);
        }
        let (x, y) = cell.xy();
        // A cell to the left of the grid or above it wraps round to a huge number, and so fails the same test.
        let column = (x - self.left) as u32 >> self.side_log2;
        let row = (y - self.top) as u32 >> self.side_log2;
        if column >= self.columns || row >= self.rows {
            return H::default();
        }
        let district = self.districts[(row * self.columns + column) as usize];
        if district.group_count == 0 {
            return district.heard;
        }
        let groups = &self.groups[district.first_group as usize..][..district.group_count as usize];
        self.heard_among(groups, cell)
    }

    #[inline(always)]
    fn heard_among(&self, groups: &[CallerGroup<H>], cell: Cell) -> H {
        let nearest = nearest(groups, cell);
        let is_in_range = nearest.distance_squared <= self.radius_squared;
        std::hint::select_unpredictable(is_in_range, nearest.heard, H::default())
    }

    /// A grid whose districts cover all the ground within `radius` of the callers, and hear nothing yet.
    fn silent_around(callers: &[Caller], radius: u32, workers: u32) -> Self {
        let across = Span::around(callers.iter().map(|caller| caller.cell.x), radius);
        let down = Span::around(callers.iter().map(|caller| caller.cell.y), radius);
        let districts_wanted = (workers / WORKERS_PER_DISTRICT).max(1);
        let cells_per_district = across.length * down.length / districts_wanted;
        // Halving the logarithm takes the square root.
        let side_log2 = cells_per_district.next_power_of_two().ilog2().div_ceil(2).max(SMALLEST_SIDE_LOG2);
        let columns = across.length.div_ceil(1 << side_log2);
        let rows = down.length.div_ceil(1 << side_log2);
        Self {
            is_undivided: false,
            left: across.start,
            top: down.start,
            side_log2,
            columns,
            rows,
            radius_squared: radius * radius,
            districts: vec![District::default(); (columns * rows) as usize],
            groups: Vec::new(),
        }
    }

    /// Works out what is heard in each district of `square`, by dividing it until the answer is simple.
    ///
    /// `stack[outer_start..]` are the callers who matter to the square around this one. Those who matter
    /// to this one are pushed on top of them meanwhile, so that no square needs a list of its own.
    fn survey(
        &mut self,
        square: Square,
        stack: &mut Vec<Caller>,
        outer_start: usize,
        heard_from: impl Fn(&Caller) -> H + Copy,
    ) {
        if square.column >= self.columns || square.row >= self.rows {
            return;
        }
        let area = self.area_of(square);
        let own_start = stack.len();
        // Every cell of the square has a caller within this squared distance, so none beyond it is the nearest.
        let surely_within =
            stack[outer_start..].iter().map(|caller| area.farthest_squared(caller.cell)).min().unwrap_or(u32::MAX);
        push_callers_near(area, surely_within.min(self.radius_squared), stack, outer_start);

        let callers = &stack[own_start..];
        let Some((first, others)) = callers.split_first() else { return };
        let is_all_in_range = surely_within <= self.radius_squared;
        let is_quick_to_measure = callers.len() <= FEW_IN_A_SQUARE && square.side <= SMALL_SQUARE;
        if is_all_in_range && others.iter().all(|other| heard_from(other) == heard_from(first)) {
            self.fill(square, District { heard: heard_from(first), ..District::default() });
        } else if square.side == 1 || is_quick_to_measure {
            self.fill_with_list(square, callers, heard_from);
        } else {
            for quarter in square.quarters() {
                self.survey(quarter, stack, own_start, heard_from);
            }
        }
        stack.truncate(own_start);
    }

    fn area_of(&self, square: Square) -> Area {
        let left = self.left + (square.column << self.side_log2) as i32;
        let top = self.top + (square.row << self.side_log2) as i32;
        let side = (square.side << self.side_log2) as i32;
        Area { left, top, right: left + side - 1, bottom: top + side - 1 }
    }

    fn fill_with_list(&mut self, square: Square, callers: &[Caller], heard_from: impl Fn(&Caller) -> H + Copy) {
        let first_group = self.groups.len() as u32;
        self.groups.extend(in_groups(callers, heard_from));
        let group_count = self.groups.len() as u32 - first_group;
        self.fill(square, District { heard: H::default(), first_group, group_count });
    }

    fn fill(&mut self, square: Square, district: District<H>) {
        let end_column = (square.column + square.side).min(self.columns);
        let rows = self.districts.chunks_mut(self.columns as usize);
        for row in rows.skip(square.row as usize).take(square.side as usize) {
            row[square.column as usize..end_column as usize].fill(district);
        }
    }
}

/// Pushes a copy of each caller in `stack[start..]` who is within a squared distance of some cell of `area`.
#[inline]
fn push_callers_near(area: Area, distance_squared: u32, stack: &mut Vec<Caller>, start: usize) {
    let end = stack.len();
    stack.extend_from_within(start..);
    // Who is near can't be predicted. So each caller is written, and the next overwrites one who isn't.
    let mut kept_end = end;
    for index in start..end {
        stack[kept_end] = stack[index];
        kept_end += usize::from(area.nearest_squared(stack[index].cell) <= distance_squared);
    }
    stack.truncate(kept_end);
}

/// A run of cells along one axis.
struct Span {
    start: i32,
    length: u32,
}

impl Span {
    /// The run that holds all within `radius` of the coordinates, as far as the largest map reaches.
    fn around(coordinates: impl Iterator<Item = i16>, radius: u32) -> Self {
        let mut lowest = i16::MAX;
        let mut highest = 0;
        for coordinate in coordinates {
            lowest = lowest.min(coordinate);
            highest = coordinate.max(highest);
        }
        let start = (i32::from(lowest) - radius as i32).max(0);
        let last = (i32::from(highest) + radius as i32).min(Size::MAX_SIDE as i32);
        Self { start, length: last as u32 + 1 - start as u32 }
    }
}

/// A square of the grid, measured in districts. It may reach beyond the grid's edge.
#[derive(Clone, Copy)]
struct Square {
    column: u32,
    row: u32,
    side: u32,
}

impl Square {
    fn quarters(self) -> [Self; 4] {
        let side = self.side / 2;
        let offsets = [(0, 0), (side, 0), (0, side), (side, side)];
        offsets.map(|(right, down)| Self { column: self.column + right, row: self.row + down, side })
    }
}

/// The cells that a [`Square`] covers, with all four edges included.
#[derive(Clone, Copy)]
struct Area {
    left: i32,
    top: i32,
    right: i32,
    bottom: i32,
}

impl Area {
    /// The squared distance from `cell` to the area's nearest cell.
    #[inline]
    fn nearest_squared(self, cell: Cell) -> u32 {
        let (x, y) = cell.xy();
        let across = (self.left - x).max(x - self.right).max(0) as u32;
        let down = (self.top - y).max(y - self.bottom).max(0) as u32;
        across * across + down * down
    }

    /// The squared distance from `cell` to the area's farthest cell.
    #[inline]
    fn farthest_squared(self, cell: Cell) -> u32 {
        let (x, y) = cell.xy();
        let across = (x - self.left).max(self.right - x) as u32;
        let down = (y - self.top).max(self.bottom - y) as u32;
        across * across + down * down
    }
}
