//! The first phase: the orders called out on the tick before arrive.

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleConfigs;
use bevy_ecs::system::ScheduleSystem;

use super::ant::{Ant, AntId, Call, Caste, Officer};
use super::clock::{Clock, Draw, InForce};
use super::crew::{Crew, DENSE, batches};
use super::earshot::{Caller, Earshot};
use crate::grid::Cell;
use crate::settings::{MAX_COLONIES, Settings};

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
    settings: Res<InForce>,
    clock: Res<Clock>,
    crew: Res<Crew>,
) {
    let voices = Voices::of_each_colony(shouts.read().copied(), &clock);
    crew.work(ants.contiguous_iter_mut().expect(DENSE).flat_map(batches), |ants| {
        for ant in ants {
            if let Some((call, _)) = voices[ant.colony()].heard_by(ant, &settings) {
                ant.call = ant.call.max(call);
            }
        }
    });
}

/// All that one colony called out in a tick.
#[derive(Default)]
pub struct Voices {
    queen: Option<Shout>,
    commanders: Earshot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speaker {
    Queen(Cell),
    Commander(Cell),
}

impl Voices {
    pub fn of_each_colony(shouts: impl Iterator<Item = Shout>, clock: &Clock) -> [Self; MAX_COLONIES] {
        let chance = clock.chance(Draw::Caller);
        let mut queens = [None; MAX_COLONIES];
        let mut callers: [Vec<Caller>; MAX_COLONIES] = Default::default();
        for shout in shouts {
            let Shout { by: id, from: cell, call, .. } = shout;
            match shout.caste {
                Caste::Queen => queens[id.colony()] = Some(shout),
                _ => callers[id.colony()].push(Caller { id, cell, call, lot: chance.lot(id.0.into()) as u32 }),
            }
        }
        std::array::from_fn(|colony| Self {
            queen: queens[colony],
            commanders: Earshot::new(std::mem::take(&mut callers[colony])),
        })
    }

    /// The call that matters most among those that reach `ant`. The queen's is always the latest.
    #[inline]
    pub fn heard_by(&self, ant: &Ant, settings: &Settings) -> Option<(Call, Speaker)> {
        let listens_afar = ant.caste == Caste::Commander || settings.workers_hear_queen;
        let queen_radius = if listens_afar { settings.queen_radius } else { 0 };
        if let Some(queen) = self.queen.as_ref().filter(|queen| queen.from.within(queen_radius, ant.cell)) {
            return Some((queen.call, Speaker::Queen(queen.from)));
        }
        let radius = settings.commander_radius;
        let (call, from) = match ant.caste {
            Caste::Worker => self.commanders.nearest(ant.cell, radius).map(|caller| (caller.call, caller.cell))?,
            _ => self.commanders.latest(ant.cell, radius, ant.call)?,
        };
        Some((call, Speaker::Commander(from)))
    }
}
