//! The first phase: the orders called out on the tick before arrive.

use std::sync::OnceLock;

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleConfigs;
use bevy_ecs::system::ScheduleSystem;

use crate::basics::grid::Cell;
use crate::basics::limits::MAX_COLONIES;
use crate::battle::indexes::batches::{DENSE, batches};
use crate::battle::indexes::commander_tree::{Caller, CommanderTree};
use crate::battle::indexes::nearest_commander::NearestCommanderGrid;
use crate::battle::state::ant::{Ant, AntId, Call, Caste, Officer};
use crate::battle::state::clock::{ActiveSettings, Clock, Draw};
use crate::battle::state::colony::Colony;
use crate::platform::ThreadPool;
use crate::settings::Settings;

pub fn systems() -> ScheduleConfigs<ScheduleSystem> {
    hear.into_configs()
}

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

/// Ends a tick.
pub fn call_out(officers: Query<&Ant, With<Officer>>, mut shouts: ResMut<Messages<Shout>>) {
    // Only Bevy's own main loop would do this for us.
    shouts.update();
    shouts.write_batch(officers.iter().map(Shout::of));
}

fn hear(
    mut shouts: MessageReader<Shout>,
    mut ants: Query<&mut Ant>,
    colonies: Query<&Colony>,
    settings: Res<ActiveSettings>,
    clock: Res<Clock>,
    threads: Res<ThreadPool>,
) {
    let mut workers = [0; MAX_COLONIES];
    colonies.iter().for_each(|colony| workers[colony.index] = colony.workers);
    let calls = Calls::<Call>::of_each_colony(shouts.read().copied(), &clock, |colony| workers[colony]);
    let mut work: Vec<_> =
        ants.contiguous_iter_mut().expect(DENSE).flat_map(|ants| batches(ants).enumerate()).collect();
    // Every table's first batch leads, so that threads survey a colony each and don't wait for one another.
    work.sort_by_key(|&(place, _)| place > 0);
    threads.work(work.into_iter(), |(_, ants)| {
        calls[ants[0].colony()].listen(ants, &settings, |ant, heard| ant.call = ant.call.max(heard));
    });
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speaker {
    Queen(Cell),
    Commander(Cell),
}

/// What a listener is told: the rules want the call, and the inspector who made it. The default is silence.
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
    /// How many will listen, which decides how much an index may cost.
    workers: u32,
    /// Each is made by the first thread that needs it, if any does.
    grid: OnceLock<NearestCommanderGrid<H>>,
    tree: OnceLock<CommanderTree>,
}

impl<H: Heard> Calls<H> {
    pub fn of_each_colony(
        shouts: impl Iterator<Item = Shout>,
        clock: &Clock,
        workers: impl Fn(usize) -> u32,
    ) -> [Self; MAX_COLONIES] {
        let chance = clock.chance(Draw::Caller);
        let mut colonies = std::array::from_fn(|colony| Self { workers: workers(colony), ..Self::default() });
        for shout in shouts {
            let Shout { by: id, from: cell, call, .. } = shout;
            let calls: &mut Self = &mut colonies[id.colony()];
            match shout.caste {
                Caste::Queen => calls.queen = Some(shout),
                _ => calls.commanders.push(Caller { id, cell, call, lot: chance.lot(id.0.into()) as u32 }),
            }
        }
        colonies
    }

    /// The rule of hearing, for ants that are all workers or all officers. A worker hears the nearest
    /// commander, and a commander the latest call, unless the queen is in range.
    #[inline]
    pub fn listen(&self, ants: &mut [Ant], settings: &Settings, take: impl FnMut(&mut Ant, H)) {
        let radius = settings.commander_radius;
        let relayed = |call, from| H::of(call, Speaker::Commander(from));
        if ants[0].caste == Caste::Worker {
            let heard_from = |caller: &Caller| relayed(caller.call, caller.cell);
            let grid = self
                .grid
                .get_or_init(|| NearestCommanderGrid::new(self.commanders.clone(), radius, self.workers, heard_from));
            let queen_radius = if settings.workers_hear_queen { settings.queen_radius } else { 0 };
            self.listen_to_queen_or(ants, queen_radius, |ant| grid.heard_at(ant.cell), take);
        } else {
            let latest = |ant: &Ant| {
                self.tree.get_or_init(|| CommanderTree::new(&self.commanders)).latest(ant.cell, radius, ant.call)
            };
            let heard = |ant: &Ant| latest(ant).map_or_else(H::default, |(call, from)| relayed(call, from));
            self.listen_to_queen_or(ants, settings.queen_radius, heard, take);
        }
    }

    /// Her call is always the latest, so nothing else need be heard.
    #[inline(never)]
    fn listen_to_queen_or(
        &self,
        ants: &mut [Ant],
        radius: u32,
        relayed: impl Fn(&Ant) -> H,
        mut take: impl FnMut(&mut Ant, H),
    ) {
        let queen = self.queen;
        for ant in ants {
            let heard = match queen {
                Some(queen) if queen.from.within(radius, ant.cell) => H::of(queen.call, Speaker::Queen(queen.from)),
                _ => relayed(ant),
            };
            take(ant, heard);
        }
    }
}
