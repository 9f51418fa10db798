//! The state of a hunt, and what each move does to it.

use std::collections::{HashMap, HashSet};

use crate::basics::grid::{Cell, Direction, Size};

/// Directions turn clockwise, so a left turn is three right turns.
const QUARTERS_TO_THE_LEFT: u8 = 3;
const QUARTERS_TO_THE_RIGHT: u8 = 1;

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
    /// The adventurers with moves left are listed, so that a long walk doesn't pay for a crowd that stands still.
    walking: Vec<usize>,
    turn: usize,
}

impl Hunt {
    /// A hunt on an empty plain.
    pub(super) fn new(size: Size) -> Self {
        Self {
            size,
            ground: HashMap::new(),
            landmarks: Vec::new(),
            adventurers: Vec::new(),
            occupied: HashSet::new(),
            walking: Vec::new(),
            turn: 0,
        }
    }

    pub(super) fn set_ground(&mut self, cell: Cell, ground: Ground) {
        let former = self.ground.insert(cell, ground);
        if former.is_none() {
            self.landmarks.push(cell);
        }
    }

    /// The adventurer's cell must be free.
    pub(super) fn add_adventurer(&mut self, adventurer: Adventurer) {
        self.occupied.insert(adventurer.cell);
        if !adventurer.moves.is_empty() {
            self.walking.push(self.adventurers.len());
        }
        self.adventurers.push(adventurer);
    }

    pub(super) fn adventurer_on(&self, cell: Cell) -> Option<&Adventurer> {
        // The set is asked first, so that a free cell costs no search through a crowd.
        if !self.occupied.contains(&cell) {
            return None;
        }
        self.adventurers.iter().find(|adventurer| adventurer.cell == cell)
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn ground(&self, cell: Cell) -> Ground {
        self.ground.get(&cell).copied().unwrap_or(Ground::Plain)
    }

    /// The cells of mountains and treasures in file order, with those whose treasure is gone.
    pub fn landmarks(&self) -> &[Cell] {
        &self.landmarks
    }

    pub fn adventurers(&self) -> &[Adventurer] {
        &self.adventurers
    }

    /// How many turns have been played.
    #[cfg(any(test, feature = "window"))]
    pub fn turn(&self) -> usize {
        self.turn
    }

    pub fn is_over(&self) -> bool {
        self.walking.is_empty()
    }

    /// Lets each adventurer make one move, and tells `witness` their index and what they did.
    pub fn play_turn(&mut self, mut witness: impl FnMut(usize, Deed)) {
        if self.is_over() {
            return;
        }
        let mut walking = std::mem::take(&mut self.walking);
        for &index in &walking {
            let deed = self.make_move(index);
            witness(index, deed);
        }
        self.turn += 1;
        walking.retain(|&index| self.adventurers[index].moves.len() > self.turn);
        self.walking = walking;
    }

    pub fn finished(mut self) -> Self {
        while !self.is_over() {
            self.play_turn(|_, _| {});
        }
        self
    }

    fn make_move(&mut self, index: usize) -> Deed {
        let adventurer = &mut self.adventurers[index];
        match adventurer.moves[self.turn] {
            Move::Advance => self.advance(index),
            Move::Left => {
                adventurer.facing = adventurer.facing.turned(QUARTERS_TO_THE_LEFT);
                Deed::TurnedLeft
            }
            Move::Right => {
                adventurer.facing = adventurer.facing.turned(QUARTERS_TO_THE_RIGHT);
                Deed::TurnedRight
            }
        }
    }

    fn advance(&mut self, index: usize) -> Deed {
        let Adventurer { cell, facing, .. } = self.adventurers[index];
        let ahead = cell.step(facing);
        if !self.size.contains(ahead) {
            return Deed::BlockedByEdge;
        }
        let ground = self.ground(ahead);
        if ground == Ground::Mountain {
            return Deed::BlockedByMountain;
        }
        let was_free = self.occupied.insert(ahead);
        if !was_free {
            return Deed::BlockedByAdventurer;
        }
        self.occupied.remove(&cell);
        self.adventurers[index].cell = ahead;
        let Ground::Treasure(count) = ground else { return Deed::Advanced };
        let left_behind = if count > 1 { Ground::Treasure(count - 1) } else { Ground::Plain };
        self.set_ground(ahead, left_behind);
        self.adventurers[index].treasures += 1;
        Deed::FoundTreasure
    }
}
