//! Who stands where: the head count of every cell.

use bevy_ecs::prelude::*;
use wide::u32x4;

use crate::basics::chance::Chance;
use crate::basics::grid::{Cell, Grid, Size};
use crate::basics::limits::MAX_COLONIES;
use crate::battle::state::ant::Ant;
use crate::battle::state::caste::Caste;
use crate::platform::ThreadPool;

/// A cell's word has one bit for each colony present, and the number of ants above those.
const COLONIES: u32 = 0xff;
const ONE_ANT: u32 = 0x100;
/// So many cells in a row are wiped in the time that it takes to find and wipe one.
const CELLS_WIPED_PER_SLOT: usize = 12;
/// A commander that sees farther than this looks at the ground close by first.
const LONG_SIGHT: u32 = 10;
const CELLS_IN_A_BATCH: usize = 1 << 16;

/// The bits of all the other colonies in a cell's word.
#[inline]
fn rivals_of(colony: u8) -> u32 {
    COLONIES & !(1 << colony)
}

/// The ants of each colony on one cell.
pub type Counts = [u32; MAX_COLONIES];

#[derive(Component)]
pub struct Occupancy {
    cells: Grid<u32>,
    /// Where every ant stood at the last count.
    located: Vec<LocatedBatch>,
    /// The cells that colonies share, sorted. Between ticks there are some only with combat off.
    shared: Vec<SharedCell>,
    /// Queens and commanders, sorted.
    officers: Vec<OfficerKey>,
}

struct SharedCell {
    cell: Cell,
    counts: Counts,
}

/// A batch of ants, by where in the grid each stands.
pub struct LocatedBatch {
    colony: u8,
    slots: Vec<u32>,
}

/// A cell with enemies on it. The nearest sorts first, and the lower lot breaks a tie.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct EnemyCell {
    distance_squared: u32,
    lot: u64,
    cell: Cell,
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
        let all_but_the_first = colonies & colonies.wrapping_sub(1);
        all_but_the_first != 0
    }

    #[inline]
    pub fn enemies(&self, cell: Cell, colony: u8) -> u32 {
        if !self.has_enemies(cell, colony) {
            return 0;
        }
        let own_ants = match self.shared.binary_search_by_key(&cell, |shared| shared.cell) {
            Ok(index) => self.shared[index].counts[usize::from(colony)],
            Err(_) => 0,
        };
        self.cells[cell] / ONE_ANT - own_ants
    }

    pub fn nearest_enemy(&self, from: Cell, colony: u8, sight: u32, chance: &Chance) -> Option<(Cell, Caste)> {
        // In a crowd, a long sight would otherwise weigh thousands of cells to find one that is next door.
        let sights: &[u32] = if sight > LONG_SIGHT { &[1, 5, sight] } else { &[sight] };
        let cell = sights.iter().find_map(|&sight| self.nearest_enemy_cell(from, colony, sight, chance))?;
        let number = chance.clone().below(self.enemies(cell, colony));
        Some((cell, self.caste_of_enemy(cell, colony, number)))
    }

    #[inline]
    fn nearest_enemy_cell(&self, from: Cell, colony: u8, sight: u32, chance: &Chance) -> Option<Cell> {
        let size = self.cells.size();
        let (x, y) = from.xy();
        let reach = sight as i32;
        let left = (x - reach).max(0);
        let right = (x + reach).min(size.width as i32 - 1);
        let top = (y - reach).max(0);
        let bottom = (y + reach).min(size.height as i32 - 1);
        let rows = || self.cells.rows_of(Cell::new(left, top), Cell::new(right, bottom));
        let rivals = rivals_of(colony);
        let has_rivals = |words: u32x4| words & u32x4::splat(rivals) != u32x4::ZERO;
        // Mostly there is nobody to see, and one quick pass over the whole square finds that out.
        if !has_rivals(rows().fold(u32x4::ZERO, |all, row| all | merged_words(row))) {
            return None;
        }
        let mut nearest: Option<EnemyCell> = None;
        for (y, row) in (top..).zip(rows()).filter(|(_, row)| has_rivals(merged_words(row))) {
            for (x, _) in (left..).zip(row).filter(|&(_, word)| word & rivals != 0) {
                let cell = Cell::new(x, y);
                let found =
                    EnemyCell { distance_squared: from.distance_squared(cell), lot: chance.lot(cell.key()), cell };
                nearest = Some(nearest.map_or(found, |nearest| found.min(nearest)));
            }
        }
        // The corners of the square are out of sight.
        nearest.map(|nearest| nearest.cell).filter(|&cell| from.within(sight, cell))
    }

    /// The caste of the enemy with this `number` among those on `cell`, where the officers are numbered first.
    fn caste_of_enemy(&self, cell: Cell, colony: u8, mut number: u32) -> Caste {
        let first_on_cell = self.officers.partition_point(|officer| officer.cell_key() < cell.key());
        let mut rest = &self.officers[first_on_cell..];
        while let Some(officer) = rest.first()
            && officer.cell_key() == cell.key()
        {
            // A cell may hold thousands, so all officers of one colony and caste are passed at once.
            let has_fellows = rest.get(1) == Some(officer);
            let alike = if has_fellows { rest.partition_point(|other| other == officer) } else { 1 };
            if officer.colony() != colony {
                if number < alike as u32 {
                    return officer.caste();
                }
                number -= alike as u32;
            }
            rest = &rest[alike..];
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
        let cells = self.cells.by_slot_mut();
        let mut have_met = false;
        for LocatedBatch { colony, slots } in &self.located {
            let own_bit = 1 << colony;
            // This gathers the bits of all who stood on the batch's cells before it.
            let mut found_there = 0;
            for &slot in slots {
                let word = &mut cells[slot as usize];
                found_there |= *word;
                *word = (*word | own_bit) + ONE_ANT;
            }
            if found_there & rivals_of(*colony) != 0 {
                have_met = true;
            }
        }
        have_met
    }

    /// For each batch of the last count, the places in it of the ants that share a cell with an enemy.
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
            for batch in &self.located {
                for &slot in &batch.slots {
                    cells[slot as usize] = 0;
                }
            }
        }
        self.shared.clear();
    }

    /// Records who is left on a cell where colonies met. Cells must come in order.
    pub(in crate::battle) fn settle(&mut self, cell: Cell, counts: Counts) {
        let present = (0..).zip(counts).filter(|&(_, count)| count > 0);
        self.cells[cell] = present.map(|(colony, count)| (1 << colony) + count * ONE_ANT).sum();
        if self.is_shared(cell) {
            self.shared.push(SharedCell { cell, counts });
        }
    }

    pub(in crate::battle) fn list_officers<'a>(&mut self, officers: impl Iterator<Item = &'a Ant>) {
        self.officers.clear();
        self.officers.extend(officers.map(OfficerKey::of));
        self.officers.sort_unstable();
    }
}

/// Merges `words` into four lanes, so that a bit is set in some lane if any of them has it.
#[inline]
fn merged_words(words: &[u32]) -> u32x4 {
    let Some(&last_four) = words.last_chunk::<4>() else {
        return u32x4::splat(words.iter().fold(0, |all, word| all | word));
    };
    // The last four words cover the remainder. On short rows that is far quicker than a loop over it.
    let (fours, _remainder) = words.as_chunks::<4>();
    fours.iter().fold(u32x4::new(last_four), |all, &four| all | u32x4::new(four))
}
