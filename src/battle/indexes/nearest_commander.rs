//! Tells a worker which call she hears without her considering every commander.
//!
//! The ground around a colony's commanders is cut into square districts, more of them the more
//! workers there are to share the cost. Each lists only the commanders who can be the nearest to
//! one of its cells. Most commanders repeat the same call, so most districts need no list at all.

use bytemuck::cast;
use wide::{i16x8, i32x4};

use super::commander_tree::Caller;
use super::minimum::Minimum;
use crate::basics::grid::{Cell, Size};

const WORKERS_PER_DISTRICT: u32 = 40;
const SMALLEST_SIDE_LOG2: u32 = 2;
const LANES: usize = 8;
/// A rank is a squared distance times this, plus a place in a list.
const PLACES: usize = 32;
/// So few callers are measured sooner than they are sorted into smaller districts.
const FEW_CALLERS: usize = LANES;
const FEW_IN_ALL: usize = PLACES;

/// `H` is what is heard of a caller. Its default is silence.
#[derive(Default)]
pub struct NearestCommanderGrid<H> {
    /// Whether there are so few callers that one list serves everywhere.
    undivided: bool,
    corner: (i32, i32),
    side_log2: u32,
    columns: u32,
    rows: u32,
    radius_squared: u32,
    districts: Vec<District<H>>,
    groups: Vec<Group<H>>,
}

/// Callers in the order of their lots, who are all measured at once.
struct Group<H> {
    cells: [i16x8; 2],
    heard: [H; LANES],
}

impl<H> Group<H> {
    fn new(callers: &[Caller], heard_from: impl Fn(&Caller) -> H) -> Self {
        // A repeat fills a spare lane, and loses every tie to its original.
        let lanes: [_; LANES] = std::array::from_fn(|lane| callers.get(lane).unwrap_or(&callers[0]));
        Self { cells: cast(lanes.map(|caller| scaled(caller.cell))), heard: lanes.map(heard_from) }
    }
}

#[derive(Clone, Copy, Default)]
struct District<H> {
    /// Heard on all its cells, if it has no groups.
    heard: H,
    first_group: u32,
    groups: u32,
}

impl<H: Copy + Default + PartialEq> NearestCommanderGrid<H> {
    pub fn new(mut callers: Vec<Caller>, radius: u32, workers: u32, heard_from: impl Fn(&Caller) -> H + Copy) -> Self {
        if callers.is_empty() || workers == 0 {
            return Self::default();
        }
        callers.sort_unstable_by_key(|caller| caller.rank());
        if callers.len() <= FEW_IN_ALL {
            let groups = callers.chunks(LANES).map(|callers| Group::new(callers, heard_from)).collect();
            return Self { undivided: true, radius_squared: radius * radius, groups, ..Self::default() };
        }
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
            ..Self::default()
        };
        map.survey((0, 0), columns.max(rows).next_power_of_two(), &mut callers, 0, heard_from);
        map
    }

    /// What is heard of the nearest commander in range.
    #[inline]
    pub fn heard_at(&self, cell: Cell) -> H {
        if self.undivided {
            return self.heard_among(&self.groups, cell);
        }
        let (x, y) = cell.xy();
        let (column, row) =
            ((x - self.corner.0) as u32 >> self.side_log2, (y - self.corner.1) as u32 >> self.side_log2);
        if column >= self.columns || row >= self.rows {
            return H::default();
        }
        let district = self.districts[(row * self.columns + column) as usize];
        if district.groups == 0 {
            return district.heard;
        }
        let groups = &self.groups[district.first_group as usize..][..district.groups as usize];
        self.heard_among(groups, cell)
    }

    #[inline(always)]
    fn heard_among(&self, groups: &[Group<H>], cell: Cell) -> H {
        let (distance_squared, call) =
            if groups.len() <= PLACES / LANES { nearest(groups, cell) } else { nearest_of_many(groups, cell) };
        std::hint::select_unpredictable(distance_squared <= self.radius_squared, call, H::default())
    }

    /// Fills in a square of `count` districts a side. `callers[from..]` matter to the square around
    /// it; those who matter to this one are stacked on top of them meanwhile.
    fn survey(
        &mut self,
        (column, row): (u32, u32),
        count: u32,
        callers: &mut Vec<Caller>,
        from: usize,
        heard_from: impl Fn(&Caller) -> H + Copy,
    ) {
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
                if surely_within <= self.radius_squared
                    && others.iter().all(|other| heard_from(other) == heard_from(first)) =>
            {
                self.fill((column, row), count, District { heard: heard_from(first), ..District::default() });
            }
            listed if count == 1 || listed.len() <= FEW_CALLERS && count <= 4 => {
                self.list((column, row), count, listed, heard_from)
            }
            _ => {
                let half = count / 2;
                for (right, down) in [(0, 0), (half, 0), (0, half), (half, half)] {
                    self.survey((column + right, row + down), half, callers, end, heard_from);
                }
            }
        }
        callers.truncate(end);
    }

    fn list(&mut self, first: (u32, u32), count: u32, callers: &[Caller], heard_from: impl Fn(&Caller) -> H + Copy) {
        let first_group = self.groups.len() as u32;
        self.groups.extend(callers.chunks(LANES).map(|callers| Group::new(callers, heard_from)));
        let groups = self.groups.len() as u32 - first_group;
        self.fill(first, count, District { heard: H::default(), first_group, groups });
    }

    fn fill(&mut self, (column, row): (u32, u32), count: u32, district: District<H>) {
        for line in self.districts.chunks_mut(self.columns as usize).skip(row as usize).take(count as usize) {
            line[column as usize..(column + count).min(self.columns) as usize].fill(district);
        }
    }
}

/// Both coordinates in one word, times 8, which leaves room below a squared distance for a place.
#[inline]
fn scaled(cell: Cell) -> u32 {
    cast::<_, u32>([cell.y, cell.x]) << 3
}

/// The squared distance and the call of the first of the nearest callers, of whom there are at most `PLACES`.
#[inline(always)]
fn nearest<H: Copy>(groups: &[Group<H>], cell: Cell) -> (u32, H) {
    let here: i16x8 = cast([scaled(cell); 4]);
    let (mut places, mut least) = (i32x4::new([0, 1, 2, 3]), Minimum::NONE);
    for group in groups {
        for cells in group.cells {
            let offsets = cells - here;
            least.include((offsets.dot(offsets) >> 1) + places);
            places += i32x4::splat(4);
        }
    }
    let rank = least.value() as usize;
    ((rank / PLACES) as u32, groups[rank % PLACES / LANES].heard[rank % LANES])
}

#[inline(never)]
fn nearest_of_many<H: Copy + Default>(groups: &[Group<H>], cell: Cell) -> (u32, H) {
    let found = groups.chunks(PLACES / LANES).map(|groups| nearest(groups, cell));
    found.min_by_key(|&(distance_squared, _)| distance_squared).unwrap_or_default()
}
