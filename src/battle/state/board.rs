//! The ground: rock, mounds and what lies on it.

use bevy_ecs::prelude::*;

use crate::basics::chance::Chance;
use crate::basics::grid::{Cell, Direction, Grid, PackedGrid, Size};
use crate::map::{self, Map, Resource, Stock};

/// The low bits of a cell's byte are 0 for open ground, a colony plus one for its mound, or [`ROCK`].
const OWNER: u8 = 0b1111;
const ROCK: u8 = OWNER;
/// This bit says that resources lie on the cell, which spares most looks at the far larger grid of stock.
const STOCKED: u8 = 0b1_0000;
/// The highest bits count the stocked cells among the cell and its four neighbours.
const ONE_STOCKED_AROUND: u8 = 0b10_0000;

#[derive(Component, Clone)]
pub struct Board {
    ground: Grid<u8>,
    stock: Grid<Stock>,
    /// How often a brush has changed where rock lies.
    rock_edits: u32,
}

pub struct PackedBoard {
    ground: PackedGrid<u8>,
    stock: PackedGrid<Stock>,
    rock_edits: u32,
}

impl PackedBoard {
    pub fn unpacked(&self) -> Board {
        Board { ground: self.ground.unpacked(), stock: self.stock.unpacked(), rock_edits: self.rock_edits }
    }

    pub fn bytes(&self) -> usize {
        self.ground.bytes() + self.stock.bytes()
    }
}

impl Board {
    pub(in crate::battle) fn new(map: &Map, mound_radius: u32, chance: &Chance) -> Self {
        let size = map.size();
        let ground = map.rock.map(|rock| if rock { ROCK } else { 0 });
        let mut board = Self { ground, stock: Grid::filled(size, [0; 2]), rock_edits: 0 };
        for cell in map.nests.iter().flat_map(|&nest| size.disc(nest, mound_radius)) {
            let lot_of = |nest: Cell| chance.fork(cell.key()).lot(nest.key());
            if let Some(colony) = map::mound_owner(&map.nests, mound_radius, cell, lot_of)
                && !map.rock[cell]
            {
                board.ground[cell] = colony as u8 + 1;
            }
        }
        for (cell, stock) in map.stocked_cells() {
            board.set_stock(cell, stock);
        }
        board
    }

    pub(in crate::battle) fn packed(&self) -> PackedBoard {
        PackedBoard {
            ground: PackedGrid::of(&self.ground, |ground| ground == 0),
            stock: PackedGrid::of(&self.stock, |[food, points]| food | points == 0),
            rock_edits: self.rock_edits,
        }
    }

    pub fn size(&self) -> Size {
        self.ground.size()
    }

    #[inline]
    pub fn is_rock(&self, cell: Cell) -> bool {
        self.ground[cell] & OWNER == ROCK
    }

    /// The colony whose mound covers `cell`.
    pub fn mound(&self, cell: Cell) -> Option<usize> {
        let owner = self.ground[cell] & OWNER;
        (owner != 0 && owner != ROCK).then(|| usize::from(owner - 1))
    }

    /// Whether `cell` is rock, the edge, or the mound of one of `colony`'s rivals.
    #[inline]
    pub fn blocks(&self, cell: Cell, colony: u8) -> bool {
        let owner = self.ground[cell] & OWNER;
        owner != 0 && owner != colony + 1
    }

    #[inline]
    pub fn stock(&self, cell: Cell) -> Stock {
        if self.ground[cell] & STOCKED == 0 { [0; 2] } else { self.stock[cell] }
    }

    #[inline]
    pub fn units(&self, cell: Cell, resource: Resource) -> u32 {
        self.stock(cell)[resource as usize]
    }

    /// Whether anything lies on `cell` or beside it.
    #[inline(always)]
    pub fn has_stock_around(&self, cell: Cell) -> bool {
        self.ground[cell] >= ONE_STOCKED_AROUND
    }

    /// The cells with rock or resources, in reading order.
    pub(in crate::battle) fn features(&self) -> impl Iterator<Item = Cell> {
        // Unlike `||`, `|` has no branch, so the compiler can test many cells at once.
        self.ground.matching(|ground| (ground & OWNER == ROCK) | (ground & STOCKED != 0)).map(|(cell, _)| cell)
    }

    pub fn rock_edits(&self) -> u32 {
        self.rock_edits
    }

    pub(in crate::battle) fn set_stock(&mut self, cell: Cell, stock: Stock) {
        self.stock[cell] = stock;
        let is_stocked = stock != [0; 2];
        let was_stocked = self.ground[cell] & STOCKED != 0;
        if is_stocked == was_stocked {
            return;
        }
        let around = Direction::ALL.map(|way| cell.step(way)).into_iter().chain([cell]);
        if is_stocked {
            self.ground[cell] |= STOCKED;
            for near in around {
                self.ground[near] += ONE_STOCKED_AROUND;
            }
        } else {
            self.ground[cell] &= !STOCKED;
            for near in around {
                self.ground[near] -= ONE_STOCKED_AROUND;
            }
        }
    }

    /// Lays or removes rock. Either way, the cell loses its resources.
    pub(in crate::battle) fn set_rock(&mut self, cell: Cell, is_rock: bool) {
        self.set_stock(cell, [0; 2]);
        if self.is_rock(cell) != is_rock {
            let owner = if is_rock { ROCK } else { 0 };
            self.ground[cell] = (self.ground[cell] & !OWNER) | owner;
            self.rock_edits += 1;
        }
    }
}
