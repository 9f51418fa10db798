//! The treasure hunt: adventurers walk their lists of moves over a map, and pick up what they find.

mod file;
#[cfg(test)]
mod tests;

use std::collections::{HashMap, HashSet};

use crate::basics::grid::{Cell, Direction, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Advance,
    Left,
    Right,
}

/// What came of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    TurnedLeft,
    TurnedRight,
    Advanced,
    FoundTreasure,
    BlockedByEdge,
    BlockedByMountain,
    BlockedByAdventurer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    Plain,
    Mountain,
    Treasure(u32),
}

#[derive(Clone, Debug)]
pub struct Adventurer {
    pub name: String,
    pub cell: Cell,
    pub facing: Direction,
    pub moves: Vec<Move>,
    pub treasures: u32,
}

#[derive(Clone, Debug)]
pub struct Hunt {
    size: Size,
    ground: HashMap<Cell, Ground>,
    /// The cells of `ground`, in file order.
    landmarks: Vec<Cell>,
    adventurers: Vec<Adventurer>,
    occupied: HashSet<Cell>,
    /// Those with moves left, so that a long walk doesn't pay for a crowd that stands still.
    walking: Vec<usize>,
    turn: usize,
}

impl Hunt {
    pub fn size(&self) -> Size {
        self.size
    }

    pub fn ground(&self, cell: Cell) -> Ground {
        self.ground.get(&cell).copied().unwrap_or(Ground::Plain)
    }

    /// In file order, with the cells whose treasure is gone.
    pub fn landmarks(&self) -> &[Cell] {
        &self.landmarks
    }

    pub fn adventurers(&self) -> &[Adventurer] {
        &self.adventurers
    }

    /// How many have been played.
    pub fn turn(&self) -> usize {
        self.turn
    }

    pub fn is_over(&self) -> bool {
        self.walking.is_empty()
    }

    /// Tells `witness` what each adventurer did.
    pub fn play_turn(&mut self, mut witness: impl FnMut(usize, Deed)) {
        if self.is_over() {
            return;
        }
        let mut walking = std::mem::take(&mut self.walking);
        walking.retain(|&index| {
            witness(index, self.make_move(index));
            self.adventurers[index].moves.len() > self.turn + 1
        });
        self.walking = walking;
        self.turn += 1;
    }

    pub fn finished(mut self) -> Self {
        while !self.is_over() {
            self.play_turn(|_, _| {});
        }
        self
    }

    fn make_move(&mut self, index: usize) -> Deed {
        let turn = self.turn();
        let adventurer = &mut self.adventurers[index];
        let (quarters, deed) = match adventurer.moves[turn] {
            Move::Advance => return self.advance(index),
            Move::Left => (3, Deed::TurnedLeft),
            Move::Right => (1, Deed::TurnedRight),
        };
        adventurer.facing = adventurer.facing.turned(quarters);
        deed
    }

    fn advance(&mut self, index: usize) -> Deed {
        let adventurer = &mut self.adventurers[index];
        let ahead = adventurer.cell.step(adventurer.facing);
        let ground = self.ground.get_mut(&ahead);
        if !self.size.contains(ahead) {
            return Deed::BlockedByEdge;
        }
        if matches!(ground, Some(Ground::Mountain)) {
            return Deed::BlockedByMountain;
        }
        if !self.occupied.insert(ahead) {
            return Deed::BlockedByAdventurer;
        }
        self.occupied.remove(&adventurer.cell);
        adventurer.cell = ahead;
        let Some(ground @ &mut Ground::Treasure(count)) = ground else { return Deed::Advanced };
        *ground = if count > 1 { Ground::Treasure(count - 1) } else { Ground::Plain };
        adventurer.treasures += 1;
        Deed::FoundTreasure
    }
}
