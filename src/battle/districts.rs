//! Tells a worker which call she hears without her considering every commander.
//!
//! The ground around a colony's commanders is cut into square districts, more of them the more
//! workers there are to share the cost. Each lists only the commanders who can be the nearest to
//! one of its cells. Most commanders repeat the same call, so most districts need no list at all.

use wide::{i16x8, i32x4};

use super::ant::Call;
use super::earshot::Caller;
use crate::grid::{Cell, Size};

const WORKERS_PER_DISTRICT: u32 = 24;
const SMALLEST_SIDE_LOG2: u32 = 2;
const LANES: usize = 8;
/// As both x and y, out of everyone's earshot, but near enough for a distance to fit beside its lane.
const NOWHERE: i16 = -6000;

#[derive(Default)]
pub struct Districts {
    corner: (i32, i32),
    side_log2: u32,
    columns: u32,
    rows: u32,
    radius_squared: u32,
    districts: Vec<District>,
    groups: Vec<Group>,
}

#[derive(Clone, Copy, Default)]
struct District {
    /// Heard on all its cells, if it has no groups. The default call is never news.
    call: Call,
    first_group: u32,
    groups: u32,
}

/// Callers in the order of their lots, laid out so that they are measured all at once.
#[derive(Clone, Copy)]
struct Group {
    /// x and y by turns.
    cells: [i16x8; 2],
    calls: [Call; LANES],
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
        };
        if callers.len() <= 3 * LANES {
            // So few are measured sooner than sorted into districts.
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
        let mut best = (self.radius_squared + 1, district.call);
        for group in &self.groups[district.first_group as usize..][..district.groups as usize] {
            let nearest = group.nearest(cell);
            let found = (nearest / LANES as u32, group.calls[nearest as usize % LANES]);
            best = std::hint::select_unpredictable(found.0 < best.0, found, best);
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
        for index in from..end {
            if reach(&callers[index]).0 <= surely_within.min(self.radius_squared) {
                callers.push(callers[index]);
            }
        }
        match &callers[end..] {
            [] => {}
            [first, others @ ..]
                if surely_within <= self.radius_squared && others.iter().all(|other| other.call == first.call) =>
            {
                self.fill((column, row), count, District { call: first.call, ..District::default() });
            }
            listed if count == 1 || listed.len() <= LANES && count <= 4 => self.list((column, row), count, listed),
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
        self.groups.extend(callers.chunks(LANES).map(Group::of));
        let groups = self.groups.len() as u32 - first_group;
        self.fill(first, count, District { call: Call::default(), first_group, groups });
    }

    fn fill(&mut self, (column, row): (u32, u32), count: u32, district: District) {
        for line in self.districts.chunks_mut(self.columns as usize).skip(row as usize).take(count as usize) {
            line[column as usize..(column + count).min(self.columns) as usize].fill(district);
        }
    }
}

impl Group {
    fn of(callers: &[Caller]) -> Self {
        let (mut cells, mut calls) = ([[NOWHERE; LANES]; 2], [Call::default(); LANES]);
        for (lane, caller) in callers.iter().enumerate() {
            cells.as_flattened_mut()[2 * lane..][..2].copy_from_slice(&[caller.cell.x, caller.cell.y]);
            calls[lane] = caller.call;
        }
        Self { cells: cells.map(i16x8::new), calls }
    }

    /// The least squared distance times `LANES`, plus the first lane that has it.
    #[inline]
    fn nearest(&self, Cell { x, y }: Cell) -> u32 {
        let ranks = |cells: i16x8, lanes: [i32; 4]| {
            let offsets = cells - i16x8::new([x, y, x, y, x, y, x, y]);
            (offsets.dot(offsets) << LANES.ilog2()) | i32x4::new(lanes)
        };
        ranks(self.cells[0], [0, 1, 2, 3]).min(ranks(self.cells[1], [4, 5, 6, 7])).reduce_min() as u32
    }
}
