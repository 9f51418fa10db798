//! Tells a worker which call she hears without her considering every commander.
//!
//! The ground around a colony's commanders is cut into square districts, more of them the more
//! workers there are to share the cost. Each lists only the commanders who can be the nearest to
//! one of its cells. Most commanders repeat the same call, so most districts need no list at all.

use wide::{i16x8, i32x4};

use super::ant::Call;
use super::earshot::Caller;
use crate::grid::{Cell, Size};

const WORKERS_PER_DISTRICT: u32 = 40;
const SMALLEST_SIDE_LOG2: u32 = 2;
const LANES: usize = 4;
/// Coordinates are scaled up by this, which leaves room below a squared distance for a place in a list.
const SCALE: i16 = 8;
const PLACES: usize = (SCALE * SCALE) as usize;
/// So few callers are measured sooner than they are sorted into smaller districts.
const FEW_CALLERS: usize = 2 * LANES;
const FEW_IN_ALL: usize = 8 * LANES;

#[derive(Default)]
pub struct Districts {
    corner: (i32, i32),
    side_log2: u32,
    columns: u32,
    rows: u32,
    radius_squared: u32,
    districts: Vec<District>,
    /// Callers in the order of their lots: x and y by turns, so that several are measured at once.
    groups: Vec<i16x8>,
    calls: Vec<Call>,
}

#[derive(Clone, Copy, Default)]
struct District {
    /// Heard on all its cells, if it has no groups. The default call is never news.
    call: Call,
    first_group: u32,
    groups: u32,
}

impl Districts {
    pub fn new(mut callers: Vec<Caller>, radius: u32, workers: u32) -> Self {
        if callers.is_empty() || workers == 0 {
            return Self::default();
        }
        callers.sort_unstable_by_key(|caller| caller.rank());
        let span = |along: fn(&Caller) -> i16| {
            let (low, high) =
                callers.iter().map(along).fold((i16::MAX, 0), |(low, high), at| (low.min(at), high.max(at)));
            let start = (i32::from(low) - radius as i32).max(0);
            (start, (i32::from(high) + radius as i32).min(Size::MAX_SIDE as i32) as u32 + 1 - start as u32)
        };
        let ((left, width), (top, height)) = (span(|caller| caller.cell.x), span(|caller| caller.cell.y));
        let cells_each = width * height / (workers / WORKERS_PER_DISTRICT).max(1);
        let side_log2 = (cells_each.next_power_of_two().ilog2().div_ceil(2)).max(SMALLEST_SIDE_LOG2);
        let (columns, rows) = (width.div_ceil(1 << side_log2), height.div_ceil(1 << side_log2));
        let districts = vec![District::default(); (columns * rows) as usize];
        let mut map = Self {
            corner: (left, top),
            side_log2,
            columns,
            rows,
            radius_squared: radius * radius,
            districts,
            groups: Vec::new(),
            calls: Vec::new(),
        };
        if callers.len() <= FEW_IN_ALL {
            map.list((0, 0), columns.max(rows), &callers);
            return map;
        }
        map.survey((0, 0), columns.max(rows).next_power_of_two(), &mut callers, 0);
        map
    }

    /// The call of the nearest commander in range, or else the default call.
    #[inline]
    pub fn call_at(&self, cell: Cell) -> Call {
        let (x, y) = cell.xy();
        let (column, row) =
            ((x - self.corner.0) as u32 >> self.side_log2, (y - self.corner.1) as u32 >> self.side_log2);
        if column >= self.columns || row >= self.rows {
            return Call::default();
        }
        let district = self.districts[(row * self.columns + column) as usize];
        let (mut best, mut first) = ((self.radius_squared + 1, district.call), district.first_group as usize);
        let end = first + district.groups as usize;
        while first < end {
            let last = end.min(first + PLACES / LANES);
            let rank = nearest(&self.groups[first..last], cell);
            let found = (rank / PLACES as u32, self.calls[first * LANES + rank as usize % PLACES]);
            (best, first) = (std::hint::select_unpredictable(found.0 < best.0, found, best), last);
        }
        best.1
    }

    /// Fills in a square of `count` districts a side. `callers[from..]` matter to the square around
    /// it; those who matter to this one are stacked on top of them meanwhile.
    fn survey(&mut self, (column, row): (u32, u32), count: u32, callers: &mut Vec<Caller>, from: usize) {
        if column >= self.columns || row >= self.rows {
            return;
        }
        let (side, end) = ((count << self.side_log2) as i32, callers.len());
        let low = (self.corner.0 + (column << self.side_log2) as i32, self.corner.1 + (row << self.side_log2) as i32);
        // The squared distances from a caller to the square's nearest and farthest cells.
        let reach = |caller: &Caller| {
            let gaps =
                |before: i32| (before.max(1 - side - before).max(0) as u32, (-before).max(before + side - 1) as u32);
            let ((near_x, far_x), (near_y, far_y)) =
                (gaps(low.0 - i32::from(caller.cell.x)), gaps(low.1 - i32::from(caller.cell.y)));
            (near_x * near_x + near_y * near_y, far_x * far_x + far_y * far_y)
        };
        let surely_within = callers[from..].iter().map(|caller| reach(caller).1).min().unwrap_or(u32::MAX);
        callers.extend_from_within(from..);
        let mut kept = end;
        for index in from..end {
            callers[kept] = callers[index];
            kept += usize::from(reach(&callers[index]).0 <= surely_within.min(self.radius_squared));
        }
        callers.truncate(kept);
        match &callers[end..] {
            [] => {}
            [first, others @ ..]
                if surely_within <= self.radius_squared && others.iter().all(|other| other.call == first.call) =>
            {
                self.fill((column, row), count, District { call: first.call, ..District::default() });
            }
            listed if count == 1 || listed.len() <= FEW_CALLERS && count <= 4 => {
                self.list((column, row), count, listed)
            }
            _ => {
                let half = count / 2;
                for (right, down) in [(0, 0), (half, 0), (0, half), (half, half)] {
                    self.survey((column + right, row + down), half, callers, end);
                }
            }
        }
        callers.truncate(end);
    }

    fn list(&mut self, first: (u32, u32), count: u32, callers: &[Caller]) {
        let first_group = self.groups.len() as u32;
        for group in callers.chunks(LANES) {
            // A repeat fills a spare lane, and loses every tie to its original.
            let [a, b, c, d] = std::array::from_fn(|lane| group.get(lane).unwrap_or(&group[0]));
            self.groups.push(scaled([a.cell, b.cell, c.cell, d.cell]));
            self.calls.extend([a.call, b.call, c.call, d.call]);
        }
        let groups = self.groups.len() as u32 - first_group;
        self.fill(first, count, District { call: Call::default(), first_group, groups });
    }

    fn fill(&mut self, (column, row): (u32, u32), count: u32, district: District) {
        for line in self.districts.chunks_mut(self.columns as usize).skip(row as usize).take(count as usize) {
            line[column as usize..(column + count).min(self.columns) as usize].fill(district);
        }
    }
}

#[inline]
fn scaled([a, b, c, d]: [Cell; LANES]) -> i16x8 {
    i16x8::new([a.x, a.y, b.x, b.y, c.x, c.y, d.x, d.y]) << SCALE.ilog2()
}

/// The least squared distance times `PLACES`, plus the place of the first caller at that distance.
#[inline]
fn nearest(groups: &[i16x8], cell: Cell) -> u32 {
    let (here, mut places, mut least) = (scaled([cell; LANES]), i32x4::new([0, 1, 2, 3]), i32x4::splat(i32::MAX));
    for &group in groups {
        let offsets = group - here;
        least = least.min(offsets.dot(offsets) | places);
        places += i32x4::splat(LANES as i32);
    }
    least.reduce_min() as u32
}
