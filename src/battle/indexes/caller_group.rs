//! Finds the nearest in a list of callers, by measuring several at once with vector instructions.
//!
//! Each caller gets a rank: its squared distance times [`PLACES`], plus its place in the list. So the
//! least rank tells both how far the nearest caller is and which it is, and the earlier place wins a tie.

use bytemuck::cast;
use wide::{i16x8, i32x4};

use super::caller::Caller;
use super::minimum::Minimum;
use crate::basics::grid::Cell;

pub const CALLERS_PER_GROUP: usize = 8;
/// A rank has room for so many places. A longer list is searched in parts.
pub const PLACES: usize = 32;
const GROUPS_PER_SEARCH: usize = PLACES / CALLERS_PER_GROUP;

/// Callers who are all measured at once. `H` is what is heard of each.
pub struct CallerGroup<H> {
    /// Each of the two vectors holds the [`scaled`] cells of four callers.
    cells: [i16x8; 2],
    heard: [H; CALLERS_PER_GROUP],
}

/// Cuts `callers` into groups, and keeps their order.
pub fn in_groups<H>(
    callers: &[Caller],
    heard_from: impl Fn(&Caller) -> H + Copy,
) -> impl Iterator<Item = CallerGroup<H>> {
    callers.chunks(CALLERS_PER_GROUP).map(move |callers| {
        // The first caller is repeated in the spare lanes, where it loses every tie to its original.
        let lanes: [_; CALLERS_PER_GROUP] = std::array::from_fn(|lane| callers.get(lane).unwrap_or(&callers[0]));
        CallerGroup { cells: cast(lanes.map(|caller| scaled(caller.cell))), heard: lanes.map(heard_from) }
    })
}

#[derive(Default)]
pub struct Nearest<H> {
    pub distance_squared: u32,
    pub heard: H,
}

/// The caller that is nearest to `cell`. Of several that are equally near, it is the first.
#[inline(always)]
pub fn nearest<H: Copy + Default>(groups: &[CallerGroup<H>], cell: Cell) -> Nearest<H> {
    if groups.len() <= GROUPS_PER_SEARCH { nearest_of_few(groups, cell) } else { nearest_of_many(groups, cell) }
}

#[inline(always)]
fn nearest_of_few<H: Copy>(groups: &[CallerGroup<H>], cell: Cell) -> Nearest<H> {
    let here: i16x8 = cast([scaled(cell); 4]);
    let mut places = i32x4::new([0, 1, 2, 3]);
    let mut least_rank = Minimum::NONE;
    for group in groups {
        for cells in group.cells {
            let offsets = cells - here;
            // Offsets are scaled by 8, so their squares are scaled by 64, and half of that is `PLACES`.
            let distances_times_places = offsets.dot(offsets) >> 1;
            least_rank.include(distances_times_places + places);
            places += i32x4::splat(4);
        }
    }
    let rank = least_rank.value() as usize;
    let place = rank % PLACES;
    Nearest {
        distance_squared: (rank / PLACES) as u32,
        heard: groups[place / CALLERS_PER_GROUP].heard[place % CALLERS_PER_GROUP],
    }
}

#[inline(never)]
fn nearest_of_many<H: Copy + Default>(groups: &[CallerGroup<H>], cell: Cell) -> Nearest<H> {
    let nearest_of_each_part = groups.chunks(GROUPS_PER_SEARCH).map(|part| nearest_of_few(part, cell));
    nearest_of_each_part.min_by_key(|nearest| nearest.distance_squared).unwrap_or_default()
}

/// Both coordinates in one word, each times 8. On the largest map they still fit in 16 bits each.
#[inline]
fn scaled(cell: Cell) -> u32 {
    cast::<_, u32>([cell.y, cell.x]) << 3
}
