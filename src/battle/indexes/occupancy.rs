//! Who stands where: the head count of every cell.

use bevy_ecs::prelude::*;
use wide::u32x4;

use crate::basics::chance::Chance;
use crate::basics::grid::{Cell, Grid, Size};
use crate::basics::limits::MAX_COLONIES;
use crate::battle::state::ant::{Ant, Caste};
use crate::platform::ThreadPool;

/// A cell's word has one bit for each colony present, and the number of ants above those.
const COLONIES: u32 = 0xff;
const ONE_ANT: u32 = 0x100;
/// So many cells in a row are wiped in the time that it takes to find and wipe one.
const CELLS_WIPED_PER_SLOT: usize = 12;
const LONG_SIGHT: u32 = 10;
const CELLS_IN_A_BATCH: usize = 1 << 16;

#[inline]
fn rivals_of(colony: u8) -> u32 {
    COLONIES & !(1 << colony)
}

pub type Counts = [u32; MAX_COLONIES];

#[derive(Component)]
pub struct Occupancy {
    cells: Grid<u32>,
    /// All who were counted.
    located: Vec<LocatedBatch>,
    /// The cells that colonies share, sorted. Between ticks there are some only with combat off.
    shared: Vec<(Cell, Counts)>,
    /// Queens and commanders, sorted.
    officers: Vec<OfficerKey>,
}

/// A batch of ants, by where in the grid each stands.
pub struct LocatedBatch {
    colony: u8,
    slots: Vec<u32>,
}

/// An officer's cell, caste and colony in one number, which sorts quickly and in that order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct OfficerKey(u64);

impl OfficerKey {
    fn of(ant: &Ant) -> Self {
        Self(ant.cell.key() << 16 | (ant.caste as u64) << 8 | u64::from(ant.colony))
    }

    fn cell_key(self) -> u64 {
        self.0 >> 16
    }

    fn caste(self) -> Caste {
        Caste::ALL[usize::from((self.0 >> 8) as u8)]
    }

    fn colony(self) -> u8 {
        self.0 as u8
    }
}

impl Occupancy {
    pub(in crate::battle) fn new(size: Size) -> Self {
        Self { cells: Grid::filled(size, 0), located: Vec::new(), shared: Vec::new(), officers: Vec::new() }
    }

    pub fn is_occupied(&self, cell: Cell) -> bool {
        self.cells[cell] != 0
    }

    #[inline]
    pub fn has_enemies(&self, cell: Cell, colony: u8) -> bool {
        self.cells[cell] & rivals_of(colony) != 0
    }

    fn is_shared(&self, cell: Cell) -> bool {
        let colonies = self.cells[cell] & COLONIES;
        colonies & colonies.wrapping_sub(1) != 0
    }

    #[inline]
    pub fn enemies(&self, cell: Cell, colony: u8) -> u32 {
        if !self.has_enemies(cell, colony) {
            return 0;
        }
        let shared = self.shared.binary_search_by_key(&cell, |&(cell, _)| cell);
        self.cells[cell] / ONE_ANT - shared.map_or(0, |found| self.shared[found].1[usize::from(colony)])
    }

    pub fn nearest_enemy(&self, from: Cell, colony: u8, sight: u32, chance: &Chance) -> Option<(Cell, Caste)> {
        // In a crowd, a long sight would otherwise weigh thousands of cells to find one that is next door.
        let sights: &[u32] = if sight > LONG_SIGHT { &[1, 5, sight] } else { &[sight] };
        let cell = sights.iter().find_map(|&sight| self.nearest_enemy_cell(from, colony, sight, chance))?;
        Some((cell, self.caste_of_enemy(cell, colony, chance.clone().below(self.enemies(cell, colony)))))
    }

    #[inline]
    fn nearest_enemy_cell(&self, from: Cell, colony: u8, sight: u32, chance: &Chance) -> Option<Cell> {
        let (size, (x, y), reach) = (self.cells.size(), from.xy(), sight as i32);
        let (left, right) = ((x - reach).max(0), (x + reach).min(size.width as i32 - 1));
        let rivals = rivals_of(colony);
        let (top, bottom) = ((y - reach).max(0), (y + reach).min(size.height as i32 - 1));
        let rows = || self.cells.rows_of(Cell::new(left, top), Cell::new(right, bottom));
        let has_rivals = |words: u32x4| words & u32x4::splat(rivals) != u32x4::ZERO;
        // Mostly there is nobody to see.
        if !has_rivals(rows().fold(u32x4::ZERO, |all, row| all | all_bits(row))) {
            return None;
        }
        let mut nearest = None;
        for (y, row) in (top..).zip(rows()).filter(|(_, row)| has_rivals(all_bits(row))) {
            for (x, _) in (left..).zip(row).filter(|&(_, word)| word & rivals != 0) {
                let cell = Cell::new(x, y);
                let found = (from.distance_squared(cell), chance.lot(cell.key()), cell);
                nearest = Some(nearest.map_or(found, |nearest| found.min(nearest)));
            }
        }
        nearest.map(|(.., cell)| cell).filter(|&cell| from.within(sight, cell))
    }

    /// Of the enemies on `cell`, counting the officers first. They are skipped a colony's caste at a time.
    fn caste_of_enemy(&self, cell: Cell, colony: u8, mut number: u32) -> Caste {
        let mut rest = &self.officers[self.officers.partition_point(|key| key.cell_key() < cell.key())..];
        while let Some(first) = rest.first().filter(|key| key.cell_key() == cell.key()) {
            let alike = if rest.get(1) == Some(first) { rest.partition_point(|key| key == first) } else { 1 };
            match number.checked_sub(if first.colony() == colony { 0 } else { alike as u32 }) {
                Some(left) => (number, rest) = (left, &rest[alike..]),
                None => return first.caste(),
            }
        }
        Caste::Worker
    }

    pub(in crate::battle) fn locate(&self, ants: &[Ant]) -> LocatedBatch {
        LocatedBatch {
            colony: ants[0].colony,
            slots: ants.iter().map(|ant| self.cells.slot(ant.cell) as u32).collect(),
        }
    }

    /// Forgets the last count and makes a new one. Says whether any colonies met.
    pub(in crate::battle) fn count(&mut self, located: Vec<LocatedBatch>, threads: &ThreadPool) -> bool {
        self.clear(threads);
        self.located = located;
        let (cells, mut met) = (self.cells.by_slot_mut(), false);
        for LocatedBatch { colony, slots } in &self.located {
            let (own, mut found) = (1 << colony, 0);
            for &slot in slots {
                let word = &mut cells[slot as usize];
                found |= *word;
                *word = (*word | own) + ONE_ANT;
            }
            met |= found & rivals_of(*colony) != 0;
        }
        met
    }

    /// For each troop of the last count, the places in it of the ants that share a cell with an enemy.
    pub(in crate::battle) fn who_met(&self) -> impl Iterator<Item = impl Iterator<Item = usize>> {
        let cells = self.cells.by_slot();
        self.located.iter().map(move |LocatedBatch { colony, slots }| {
            let rivals = rivals_of(*colony);
            slots
                .iter()
                .enumerate()
                .filter(move |&(_, &slot)| cells[slot as usize] & rivals != 0)
                .map(|(place, _)| place)
        })
    }

    fn clear(&mut self, threads: &ThreadPool) {
        let cells = self.cells.by_slot_mut();
        let counted: usize = self.located.iter().map(|batch| batch.slots.len()).sum();
        if counted * CELLS_WIPED_PER_SLOT > cells.len() {
            threads.work(cells.chunks_mut(CELLS_IN_A_BATCH), |cells| cells.fill(0));
        } else {
            self.located.iter().flat_map(|batch| &batch.slots).for_each(|&slot| cells[slot as usize] = 0);
        }
        self.shared.clear();
    }

    /// Says who is left on a cell where colonies met. Cells must come in order.
    pub(in crate::battle) fn settle(&mut self, cell: Cell, counts: Counts) {
        let present = (0..).zip(counts).filter(|&(_, count)| count > 0);
        self.cells[cell] = present.map(|(colony, count)| (1 << colony) + count * ONE_ANT).sum();
        if self.is_shared(cell) {
            self.shared.push((cell, counts));
        }
    }

    pub(in crate::battle) fn list_officers<'a>(&mut self, officers: impl Iterator<Item = &'a Ant>) {
        self.officers.clear();
        self.officers.extend(officers.map(OfficerKey::of));
        self.officers.sort_unstable();
    }
}

/// Each is set in some lane. Overlapping runs of a fixed length are far quicker on short rows than a plain fold.
#[inline]
fn all_bits(words: &[u32]) -> u32x4 {
    let Some(&last) = words.last_chunk::<4>() else {
        return u32x4::splat(words.iter().fold(0, |all, word| all | word));
    };
    words.as_chunks::<4>().0.iter().fold(u32x4::new(last), |all, &run| all | u32x4::new(run))
}
