//! What an ant knows. This is all that a brain can see of a match.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

use super::rules::Rules;
use crate::basics::chance::Chance;
use crate::basics::grid::{Cell, Direction};
use crate::battle::indexes::occupancy::Occupancy;
use crate::battle::state::ant::Ant;
use crate::battle::state::board::Board;
use crate::battle::state::caste::Caste;
use crate::battle::state::clock::{ActiveSettings, Clock, Draw};
use crate::battle::state::colony::{Anthills, Colony};
use crate::battle::state::decision::Decision;
use crate::battle::state::flags::{Flag, Flags};
use crate::battle::state::news::{Delivery, Loss};
use crate::battle::state::order::Order;
use crate::battle::state::pheromone::Pheromone;
use crate::battle::state::trail::Trail;
use crate::map::Resource;

/// What one ant senses on this tick. Each sense is worked out only when asked for.
pub struct Senses<'a> {
    ant: &'a Ant,
    trail: &'a Trail,
    view: &'a ColonyView<'a>,
}

impl<'a> Senses<'a> {
    /// The ant's own caste.
    #[inline]
    pub fn caste(&self) -> Caste {
        self.ant.caste
    }

    /// A wounded ant loses to a whole one of its caste, until it heals at home.
    #[inline]
    pub fn wounded(&self) -> bool {
        self.ant.wounded
    }

    /// The units of `resource` that it carries.
    #[inline]
    pub fn carried(&self, resource: Resource) -> u32 {
        self.ant.load[resource as usize].into()
    }

    /// The units that it carries, both kinds together.
    #[inline]
    pub fn load(&self) -> u32 {
        self.ant.carried()
    }

    /// The latest order that it has heard.
    #[inline]
    pub fn order(&self) -> Order {
        self.ant.call.order()
    }

    /// Where `flag` stands in the latest call that it has heard, in cells east and south of the anthill.
    /// Always `None` for a worker that is no flag reader.
    #[inline]
    pub fn flag(&self, flag: Flag) -> Option<(i32, i32)> {
        self.flags().get(flag).map(Cell::xy)
    }

    /// Whether it stands on its anthill.
    #[inline]
    pub fn at_home(&self) -> bool {
        self.here().is_home()
    }

    /// False after a fault, a lost draw, being held back, or a tick spent recovering from a fight.
    #[inline]
    pub fn last_action_worked(&self) -> bool {
        self.ant.last_action_worked
    }

    /// The cell that it stands on.
    #[inline]
    pub fn here(&self) -> Patch<'a> {
        Patch { cell: self.ant.cell, colony: self.ant.colony, view: self.view }
    }

    /// One of the four cells beside it.
    #[inline]
    pub fn beside(&self, direction: Direction) -> Patch<'a> {
        Patch { cell: self.ant.cell.step(direction), ..self.here() }
    }

    /// The steps home along its trail.
    #[inline]
    pub fn trail_length(&self) -> u32 {
        self.trail.len()
    }

    /// The next step home along its trail. `None` at home, and while the trail is walled off.
    #[inline]
    pub fn step_back(&self) -> Option<Direction> {
        self.trail.step_back()
    }

    /// The settings now in force.
    #[inline]
    pub fn rules(&self) -> &'a Rules {
        &self.view.rules
    }

    /// The nearest enemy in sight. Always `None` but for a commander.
    pub fn nearest_enemy(&self) -> Option<Sighting> {
        let Self { ant, view, .. } = self;
        if ant.caste != Caste::Commander {
            return None;
        }
        let chance = view.sight_chance.fork(ant.id().0.into());
        let (cell, caste) = view.occupancy.nearest_enemy(ant.cell, ant.colony, view.rules.sight, &chance)?;
        Some(Sighting { offset: ant.cell.offset_to(cell), caste })
    }

    /// The ticks since the queen made the call that a commander holds: 1 in her earshot, and one
    /// more for each link of a chain. `None` for other castes.
    #[inline]
    pub fn call_age(&self) -> Option<u32> {
        if self.ant.caste != Caste::Commander {
            return None;
        }
        let this_tick = self.view.played + 1;
        Some(this_tick - self.ant.call.stamp())
    }

    /// The state of the colony. `None` but for the queen.
    #[inline]
    pub fn report(&self) -> Option<Report> {
        if self.ant.caste != Caste::Queen {
            return None;
        }
        let colony = self.view.colony;
        Some(Report {
            ticks_left: self.view.total_ticks - self.view.played,
            score: colony.score,
            food: colony.food,
            workers: colony.workers,
            commanders: colony.commanders,
            workers_lost: colony.just_lost[Caste::Worker as usize],
            commanders_lost: colony.just_lost[Caste::Commander as usize],
        })
    }

    /// The colony's dead of the last tick. Empty but for the queen, with [`Rules::flags`] on.
    pub fn losses(&self) -> &'a [Loss] {
        if self.ant.caste == Caste::Queen { &self.view.colony.news.losses } else { &[] }
    }

    /// The last tick's news of heaps: the loads that came in or, where the setting `orders.reports` says so, what
    /// commanders in earshot saw. Empty but for the queen, with [`Rules::flags`] on.
    pub fn deliveries(&self) -> &'a [Delivery] {
        if self.ant.caste == Caste::Queen { &self.view.colony.news.deliveries } else { &[] }
    }

    #[inline]
    pub(crate) fn flags(&self) -> Flags {
        self.view.colony.flags_sensed_by(self.ant, self.view.rules.flag_readers)
    }

    /// Whether any of its five cells holds units. This is quicker than asking each.
    #[inline(always)]
    pub(crate) fn any_units(&self) -> bool {
        self.view.board.has_stock_around(self.ant.cell)
    }

    /// The pheromone in each of [`Direction::ALL`], up to `most`, if there is any. This is quicker than asking each.
    #[inline(always)]
    pub(crate) fn marks_beside(&self, most: u32) -> Option<[u32; 4]> {
        self.view.pheromone.counts_beside(self.ant.cell, self.view.played, most)
    }
}

/// A cell that an ant can feel.
#[derive(Clone, Copy)]
pub struct Patch<'a> {
    cell: Cell,
    colony: u8,
    view: &'a ColonyView<'a>,
}

impl Patch<'_> {
    /// Rock, the map's edge or a rival's mound.
    #[inline]
    pub fn is_blocked(&self) -> bool {
        self.view.board.blocks(self.cell, self.colony)
    }

    /// Whether it is the ant's own anthill.
    #[inline]
    pub fn is_home(&self) -> bool {
        self.cell == self.view.nest
    }

    /// The units of `resource` that lie there.
    #[inline]
    pub fn units(&self, resource: Resource) -> u32 {
        self.view.board.units(self.cell, resource)
    }

    /// The count of the ant's own colony's pheromone.
    #[inline]
    pub fn pheromone(&self) -> u32 {
        self.view.pheromone.count(self.cell, self.view.played)
    }

    /// How many ants of other colonies stand there.
    #[inline]
    pub fn enemies(&self) -> u32 {
        self.view.occupancy.enemies(self.cell, self.colony)
    }
}

/// An enemy that a commander sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sighting {
    /// Cells to the east and to the south of the commander.
    pub offset: (i32, i32),
    /// The enemy's caste.
    pub caste: Caste,
}

/// What only the queen knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The ticks that are still to be played, this one included.
    pub ticks_left: u32,
    /// The colony's own score.
    pub score: u64,
    /// The food in store.
    pub food: u64,
    /// Living workers.
    pub workers: u32,
    /// Living commanders.
    pub commanders: u32,
    /// Workers who died on the last tick.
    pub workers_lost: u32,
    /// Commanders who died on the last tick.
    pub commanders_lost: u32,
}

/// What the senses of all of one colony's ants draw on.
pub struct ColonyView<'a> {
    board: &'a Board,
    occupancy: &'a Occupancy,
    colony: &'a Colony,
    pheromone: &'a Pheromone,
    nest: Cell,
    rules: Rules,
    played: u32,
    total_ticks: u32,
    sight_chance: Chance,
    brain_chance: Chance,
}

impl<'a> ColonyView<'a> {
    #[inline]
    pub fn senses(&'a self, ant: &'a Ant, trail: &'a Trail) -> Senses<'a> {
        Senses { ant, trail, view: self }
    }

    #[inline]
    pub fn chance(&self, ant: &Ant) -> Chance {
        self.brain_chance.fork(ant.serial.into())
    }

    /// The colony's flags after its queen's `decision`, if that changes them.
    #[cold]
    pub fn moved_flags(&self, decision: &Decision) -> Option<Flags> {
        let before = self.colony.flags.latest();
        let after = decision.applied_to(before);
        (self.rules.flags && after != before).then_some(after)
    }
}

/// The parts of the world that ants can sense.
#[derive(SystemParam)]
pub struct Surroundings<'w, 's> {
    field: Single<'w, 's, (&'static Board, &'static Occupancy)>,
    colonies: Query<'w, 's, (&'static Colony, &'static Pheromone)>,
    anthills: Res<'w, Anthills>,
    settings: Res<'w, ActiveSettings>,
    clock: Res<'w, Clock>,
}

impl Surroundings<'_, '_> {
    /// A view for each colony, in their order.
    pub fn views(&self) -> Vec<ColonyView<'_>> {
        let (board, occupancy) = *self.field;
        let colonies = self.colonies.iter_many(&self.anthills.by_colony);
        colonies
            .map(|(colony, pheromone)| ColonyView {
                board,
                occupancy,
                colony,
                pheromone,
                nest: colony.nest,
                rules: Rules::of(&self.settings),
                played: self.clock.played,
                total_ticks: self.settings.total_ticks(),
                sight_chance: self.clock.chance(Draw::Sight),
                brain_chance: colony.chance.fork(self.clock.played.into()),
            })
            .collect()
    }
}
