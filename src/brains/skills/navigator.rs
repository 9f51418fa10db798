//! Getting about: counting steps to know where home is, and feeling a way round rock.

use crate::basics::chance::Chance;
use crate::basics::grid::{Cell, Direction};
use crate::battle::{Action, Senses};

/// An ant reckons every place from its anthill.
pub const HOME: Cell = Cell::new(0, 0);
/// An enemy this near to home is taken for part of a siege.
pub const SIEGE_CELLS: u32 = 30;

/// In percent, for the first 16 headings.
const HALF_A_SINE: [i32; 16] = [0, 20, 38, 56, 71, 83, 92, 98, 100, 98, 92, 83, 71, 56, 38, 20];

/// One of 32 headings, clockwise from north.
#[derive(Clone, Copy, Default)]
pub struct Bearing(u8);

impl Bearing {
    pub fn random(chance: &mut Chance) -> Self {
        Self(chance.below(32) as u8)
    }

    /// The heading from home to `place`.
    pub fn of(place: Cell) -> Self {
        let (x, y) = place.xy();
        // Its quarter, and how far it lies along the heading that opens the quarter and across it.
        let (quarter, along, across) = match (x >= 0, y < 0) {
            (true, true) => (0, -y, x),
            (true, false) => (8, x, y),
            (false, false) => (16, y, -x),
            (false, true) => (24, -x, -y),
        };
        let alignment = |&turn: &usize| HALF_A_SINE[8 - turn] * along + HALF_A_SINE[turn] * across;
        Self(quarter).turned((0..9).max_by_key(alignment).unwrap_or_default() as i32)
    }

    pub fn turned(self, points: i32) -> Self {
        Self((i32::from(self.0) + points).rem_euclid(32) as u8)
    }

    /// The nearest of `count` evenly spread headings.
    pub fn nearest_of(self, count: u8) -> Self {
        let apart = 32 / count;
        Self((self.0 + apart / 2) / apart * apart % 32)
    }

    /// The offset that lies `cells` away on this heading.
    pub fn reach(self, cells: i32) -> (i32, i32) {
        let sine = |Self(point)| HALF_A_SINE[usize::from(point % 16)] * (1 - 2 * i32::from(point / 16));
        (sine(self) * cells / 100, sine(self.turned(-8)) * cells / 100)
    }
}

#[derive(Default)]
pub struct Navigator {
    place: Cell,
    /// The step that it tried on the last tick.
    tried: Option<Direction>,
    /// The last step that it really took.
    came: Option<Direction>,
    detour: Option<Detour>,
}

/// Walking with one hand on the rock.
#[derive(Clone, Copy)]
struct Detour {
    facing: Direction,
    /// Quarter turns from `facing` to the rock: 1 or 3.
    hand: u8,
    /// It ends once the goal is nearer than this.
    steps_to_goal: u16,
    patience: u16,
}

impl Navigator {
    /// Must come first on every tick.
    #[inline]
    pub fn count_step(&mut self, senses: &Senses) {
        if let Some(direction) = self.tried.take().filter(|_| senses.last_action_worked()) {
            self.place = self.place.step(direction);
            self.came = Some(direction);
        }
    }

    #[inline]
    pub fn place(&self) -> Cell {
        self.place
    }

    /// Whether `way` leads to the cell that it has just left.
    #[inline]
    pub fn came_from(&self, way: Direction) -> bool {
        self.came == Some(way.opposite())
    }

    #[inline]
    pub fn on_detour(&self) -> bool {
        self.detour.is_some()
    }

    /// A step for its own sake, which ends any detour.
    #[inline]
    pub fn step(&mut self, direction: Direction) -> Action {
        self.detour = None;
        self.tried = Some(direction);
        Action::Move(direction)
    }

    /// A step towards `goal`. `None` once there, or when `patience` steps along rock got it no nearer.
    #[inline(always)]
    pub fn approach(&mut self, goal: Cell, patience: u16, senses: &Senses, chance: &mut Chance) -> Option<Action> {
        let steps_to_goal = self.place.steps_to(goal) as u16;
        if steps_to_goal == 0 {
            self.detour = None;
            return None;
        }
        if let Some(detour) = self.detour.filter(|detour| steps_to_goal >= detour.steps_to_goal) {
            return self.follow_rock(detour, senses);
        }
        let (dx, dy) = self.place.offset_to(goal);
        let across = if dx > 0 { Direction::East } else { Direction::West };
        let along = if dy > 0 { Direction::South } else { Direction::North };
        let across_first = chance.below(steps_to_goal.into()) < dx.unsigned_abs();
        let (first, second) = std::hint::select_unpredictable(across_first, (across, along), (along, across));
        if !senses.beside(first).is_blocked() {
            return Some(self.step(first));
        }
        if dx != 0 && dy != 0 && !senses.beside(second).is_blocked() {
            return Some(self.step(second));
        }
        let hand = if chance.percent(50) { 1 } else { 3 };
        self.follow_rock(Detour { facing: first.turned(4 - hand), hand, steps_to_goal, patience }, senses)
    }

    /// The next step home by the trail or, where that is walled off, a step in search of it.
    #[inline(always)]
    pub fn retrace(&mut self, marking: bool, senses: &Senses, chance: &mut Chance) -> Action {
        match senses.step_back() {
            Some(back) => {
                let plain = self.step(back);
                if marking { Action::MarkAndMove(back) } else { plain }
            }
            None => self.seek_trail(senses, chance),
        }
    }

    #[cold]
    fn seek_trail(&mut self, senses: &Senses, chance: &mut Chance) -> Action {
        self.approach(HOME, 400, senses, chance).unwrap_or(Action::Wait)
    }

    /// Takes back the step chosen on this tick.
    pub fn stand(&mut self) {
        self.tried = None;
    }

    pub fn end_detour(&mut self) {
        self.detour = None;
    }

    fn follow_rock(&mut self, detour: Detour, senses: &Senses) -> Option<Action> {
        self.detour = None;
        let patience = detour.patience.checked_sub(1)?;
        let turns = [detour.hand, 0, detour.hand + 2, 2].map(|quarters| detour.facing.turned(quarters));
        let facing = turns.into_iter().find(|&way| !senses.beside(way).is_blocked())?;
        let action = self.step(facing);
        self.detour = Some(Detour { facing, patience, ..detour });
        Some(action)
    }
}
