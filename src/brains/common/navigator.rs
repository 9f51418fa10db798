//! Getting about: counting steps to know where home is, following marks, and feeling a way round rock.

use super::bearing::HOME;
use crate::basics::chance::Chance;
use crate::basics::grid::{Cell, Direction};
use crate::battle::{Action, Senses};

/// Higher counts of marks smell no stronger, or an old highway would drown out every new trail.
const STRONGEST_SCENT: u32 = 4;
/// The steps along rock that an ant spends on a way home, once its own is walled off.
const HOMEWARD_PATIENCE: u16 = 400;

#[derive(Default)]
pub struct Navigator {
    place: Cell,
    /// The step that the ant tried on the last tick.
    tried: Option<Direction>,
    /// The last step that it really took.
    came: Option<Direction>,
    detour: Option<Detour>,
}

/// A walk with one hand on the rock.
#[derive(Clone, Copy)]
struct Detour {
    facing: Direction,
    /// Quarter turns from `facing` to the rock: 1 or 3.
    hand: u8,
    /// The detour ends once the goal is nearer than this.
    steps_to_goal: u16,
    /// The steps that are left before the goal is given up.
    patience: u16,
}

impl Navigator {
    /// Call this first on every tick.
    #[inline]
    pub fn count_step(&mut self, senses: &Senses) {
        if let Some(direction) = self.tried.take()
            && senses.last_action_worked()
        {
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
        if let Some(detour) = self.detour
            && steps_to_goal >= detour.steps_to_goal
        {
            return self.follow_rock(detour, senses);
        }
        let (dx, dy) = self.place.offset_to(goal);
        let across = if dx > 0 { Direction::East } else { Direction::West };
        let along = if dy > 0 { Direction::South } else { Direction::North };
        // Each axis is drawn by the distance left on it, which keeps the walk near a straight line.
        // No processor can predict that draw, so the two ways are put in order without a branch.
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
            None => self.seek_home(senses, chance),
        }
    }

    /// A step straight for home, for an ant that can't go back the way it came.
    #[cold]
    pub fn seek_home(&mut self, senses: &Senses, chance: &mut Chance) -> Action {
        self.approach(HOME, HOMEWARD_PATIENCE, senses, chance).unwrap_or(Action::Wait)
    }

    /// A marked neighbour, drawn by its count. Only those that lead away from home are considered,
    /// because the tangle of marks near the anthill would otherwise lead in circles.
    #[inline(always)]
    pub fn marked_way_out(&self, senses: &Senses, chance: &mut Chance) -> Option<Direction> {
        let marks = senses.marks_beside(STRONGEST_SCENT)?;
        let (x, y) = self.place.xy();
        let leads_out = [y <= 0, x >= 0, y >= 0, x <= 0];
        // Most workers run this on most ticks, so it has no branch for each way. Each way holds as many tickets
        // as it has marks, and the number of running totals that a ticket has passed is the index of its way.
        let mut total = 0;
        let mut running_totals = [0; 4];
        for (index, way) in Direction::ALL.into_iter().enumerate() {
            total += marks[index] * u32::from(leads_out[index] & !self.came_from(way));
            running_totals[index] = total;
        }
        if total == 0 || self.on_detour() {
            return None;
        }
        let ticket = chance.below(total);
        let passed = running_totals.into_iter().map(|so_far| u64::from(so_far <= ticket)).sum();
        Some(Direction::from_bits(passed))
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
        // The ant tries towards the rock first, then straight on, away from the rock, and back.
        let turns = [detour.hand, 0, detour.hand + 2, 2].map(|quarters| detour.facing.turned(quarters));
        let facing = turns.into_iter().find(|&way| !senses.beside(way).is_blocked())?;
        let action = self.step(facing);
        self.detour = Some(Detour { facing, patience, ..detour });
        Some(action)
    }
}
