//! The rule of hearing: which of its colony's calls reaches an ant.

use std::sync::OnceLock;

use bevy_ecs::prelude::*;

use crate::basics::grid::Cell;
use crate::basics::limits::MAX_COLONIES;
use crate::battle::indexes::caller::Caller;
use crate::battle::indexes::commander_tree::CommanderTree;
use crate::battle::indexes::nearest_commander::NearestCommanderGrid;
use crate::battle::state::ant::{Ant, AntId};
use crate::battle::state::caste::Caste;
use crate::battle::state::clock::{Clock, Draw};
use crate::battle::state::order::Call;
use crate::settings::Settings;

/// A queen or commander calling out the order it holds, to nobody in particular.
#[derive(Message, Clone, Copy)]
pub struct Shout {
    by: AntId,
    caste: Caste,
    from: Cell,
    call: Call,
}

impl Shout {
    pub fn of(ant: &Ant) -> Self {
        Self { by: ant.id(), caste: ant.caste, from: ant.cell, call: ant.call }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speaker {
    Queen(Cell),
    Commander(Cell),
}

/// What a listener is told: the rules want the call, and the inspector wants who made it. The default is silence.
pub trait Heard: Copy + Default + PartialEq {
    fn of(call: Call, speaker: Speaker) -> Self;
}

impl Heard for Call {
    #[inline]
    fn of(call: Call, _: Speaker) -> Self {
        call
    }
}

impl Heard for Option<Speaker> {
    fn of(_: Call, speaker: Speaker) -> Self {
        Some(speaker)
    }
}

/// All that one colony called out in a tick.
#[derive(Default)]
pub struct Calls<H> {
    queen: Option<Shout>,
    commanders: Vec<Caller>,
    /// How many workers will listen, which decides how much an index may cost.
    workers: u32,
    /// Each of the two indexes is built by the first thread that needs it, if any does.
    grid: OnceLock<NearestCommanderGrid<H>>,
    tree: OnceLock<CommanderTree>,
}

impl<H: Heard> Calls<H> {
    pub fn of_each_colony(
        shouts: impl Iterator<Item = Shout>,
        clock: &Clock,
        workers_of: impl Fn(usize) -> u32,
    ) -> [Self; MAX_COLONIES] {
        let chance = clock.chance(Draw::Caller);
        let mut colonies = std::array::from_fn(|colony| Self { workers: workers_of(colony), ..Self::default() });
        for shout in shouts {
            let calls: &mut Self = &mut colonies[shout.by.colony()];
            if shout.caste == Caste::Queen {
                calls.queen = Some(shout);
            } else {
                let lot = chance.lot(shout.by.0.into()) as u32;
                calls.commanders.push(Caller { id: shout.by, cell: shout.from, call: shout.call, lot });
            }
        }
        colonies
    }

    /// Hands `take` what each ant hears. The ants must be all workers or all officers.
    #[inline]
    pub fn listen(&self, ants: &mut [Ant], settings: &Settings, take: impl FnMut(&mut Ant, H)) {
        if ants[0].caste == Caste::Worker {
            self.listen_as_workers(ants, settings, take);
        } else {
            self.listen_as_officers(ants, settings, take);
        }
    }

    /// Out of the queen's range, a worker hears the nearest commander.
    #[inline]
    fn listen_as_workers(&self, workers: &mut [Ant], settings: &Settings, take: impl FnMut(&mut Ant, H)) {
        let heard_from = |caller: &Caller| H::of(caller.call, Speaker::Commander(caller.cell));
        let grid = self.grid.get_or_init(|| {
            NearestCommanderGrid::new(self.commanders.clone(), settings.commander_radius, self.workers, heard_from)
        });
        // A radius of 0 still reaches the workers in the anthill.
        let queen_radius = if settings.workers_hear_queen { settings.queen_radius } else { 0 };
        self.listen_to_queen_or(workers, queen_radius, |ant| grid.heard_at(ant.cell), take);
    }

    /// Out of the queen's range, a commander hears the latest call.
    #[inline]
    fn listen_as_officers(&self, officers: &mut [Ant], settings: &Settings, take: impl FnMut(&mut Ant, H)) {
        let radius = settings.commander_radius;
        let relayed = |ant: &Ant| {
            let tree = self.tree.get_or_init(|| CommanderTree::new(&self.commanders));
            match tree.latest(ant.cell, radius, ant.call) {
                Some(latest) => H::of(latest.call, Speaker::Commander(latest.from)),
                None => H::default(),
            }
        };
        self.listen_to_queen_or(officers, settings.queen_radius, relayed, take);
    }

    /// The queen's call is always the latest, so an ant in her range needs to hear nothing else.
    #[inline(never)]
    fn listen_to_queen_or(
        &self,
        ants: &mut [Ant],
        queen_radius: u32,
        relayed: impl Fn(&Ant) -> H,
        mut take: impl FnMut(&mut Ant, H),
    ) {
        let queen = self.queen;
        for ant in ants {
            let heard = match queen {
                Some(queen) if queen.from.within(queen_radius, ant.cell) => {
                    H::of(queen.call, Speaker::Queen(queen.from))
                }
                _ => relayed(ant),
            };
            take(ant, heard);
        }
    }
}
