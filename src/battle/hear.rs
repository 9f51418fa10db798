//! The first phase: the orders called out on the tick before arrive.

use std::sync::OnceLock;

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleConfigs;
use bevy_ecs::system::ScheduleSystem;

use super::ant::{Ant, AntId, Call, Caste, Officer};
use super::clock::{Clock, Draw, InForce};
use super::colony::Colony;
use super::crew::{Crew, DENSE, batches};
use super::districts::Districts;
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
    colonies: Query<&Colony>,
    settings: Res<InForce>,
    clock: Res<Clock>,
    crew: Res<Crew>,
) {
    let voices = Voices::of_each_colony(shouts.read().copied(), &clock);
    let mut workers = [0; MAX_COLONIES];
    colonies.iter().for_each(|colony| workers[colony.index] = colony.workers);
    let mut work: Vec<_> =
        ants.contiguous_iter_mut().expect(DENSE).flat_map(|ants| batches(ants).enumerate()).collect();
    // Every table's first batch leads, so that threads survey a colony each and don't wait for one another.
    work.sort_by_key(|&(place, _)| place > 0);
    crew.work(work.into_iter(), |(_, ants)| {
        let Ant { colony, caste, .. } = ants[0];
        let (voices, workers) = (&voices[usize::from(colony)], workers[usize::from(colony)]);
        let queen = voices.queen_for(caste, &settings);
        if caste == Caste::Worker {
            let survey = || Districts::new(voices.commanders.clone(), settings.commander_radius, workers);
            let districts = voices.districts.get_or_init(survey);
            listen(ants, queen, |ant| districts.call_at(ant.cell));
        } else {
            listen(ants, queen, |ant| voices.later_call(ant, &settings).map_or(ant.call, |(call, _)| call));
        }
    });
}

/// Each ant takes the queen's call if it is in her range, or else the `relayed` one, if that is news.
#[inline(never)]
fn listen(ants: &mut [Ant], queen: Option<(Shout, u32)>, relayed: impl Fn(&Ant) -> Call) {
    for ant in ants {
        let heard = match queen {
            Some((queen, radius)) if queen.from.within(radius, ant.cell) => queen.call,
            _ => relayed(ant),
        };
        ant.call = ant.call.max(heard);
    }
}

/// All that one colony called out in a tick.
#[derive(Default)]
pub struct Voices {
    queen: Option<Shout>,
    commanders: Vec<Caller>,
    /// Each is made by the first thread that needs it, if any does.
    districts: OnceLock<Districts>,
    earshot: OnceLock<Earshot>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speaker {
    Queen(Cell),
    Commander(Cell),
}

impl Voices {
    pub fn of_each_colony(shouts: impl Iterator<Item = Shout>, clock: &Clock) -> [Self; MAX_COLONIES] {
        let chance = clock.chance(Draw::Caller);
        let mut colonies: [Self; MAX_COLONIES] = Default::default();
        for shout in shouts {
            let Shout { by: id, from: cell, call, .. } = shout;
            let voices = &mut colonies[id.colony()];
            match shout.caste {
                Caste::Queen => voices.queen = Some(shout),
                _ => voices.commanders.push(Caller { id, cell, call, lot: chance.lot(id.0.into()) as u32 }),
            }
        }
        colonies
    }

    /// The call that matters most among those that reach `ant`, and who makes it.
    pub fn heard_by(&self, ant: &Ant, settings: &Settings) -> Option<(Call, Speaker)> {
        if let Some((queen, radius)) = self.queen_for(ant.caste, settings)
            && queen.from.within(radius, ant.cell)
        {
            return Some((queen.call, Speaker::Queen(queen.from)));
        }
        if ant.caste != Caste::Worker {
            return self.later_call(ant, settings).map(|(call, from)| (call, Speaker::Commander(from)));
        }
        let in_range = self.commanders.iter().filter(|caller| caller.cell.within(settings.commander_radius, ant.cell));
        let nearest = in_range.min_by_key(|caller| (caller.cell.distance_squared(ant.cell), caller.rank()))?;
        Some((nearest.call, Speaker::Commander(nearest.cell)))
    }

    /// Her call, and how far `caste` hears it. It is always the latest, so nothing else need be heard.
    fn queen_for(&self, caste: Caste, settings: &Settings) -> Option<(Shout, u32)> {
        let listens_afar = caste != Caste::Worker || settings.workers_hear_queen;
        self.queen.map(|queen| (queen, if listens_afar { settings.queen_radius } else { 0 }))
    }

    fn later_call(&self, commander: &Ant, settings: &Settings) -> Option<(Call, Cell)> {
        self.earshot.get_or_init(|| Earshot::new(&self.commanders)).latest(
            commander.cell,
            settings.commander_radius,
            commander.call,
        )
    }
}
