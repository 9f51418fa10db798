//! Settles what ants compete for: a border between two cells, and a cell's last units.

use bevy_ecs::prelude::*;

use super::pending::{Claim, Crossing, Pending};
use crate::battle::state::ant::Ant;
use crate::battle::state::board::Board;
use crate::battle::state::clock::{ActiveSettings, Clock, Draw};
use crate::battle::state::log::TickLog;
use crate::battle::state::trail::Trail;

pub fn cross_borders(
    mut ants: Query<(&mut Ant, &mut Trail)>,
    mut pending: ResMut<Pending>,
    mut log: ResMut<TickLog>,
    clock: Res<Clock>,
) {
    let chance = clock.chance(Draw::Border);
    pending.crossings.sort_unstable_by_key(Crossing::border);
    for crossings in pending.crossings.chunk_by(|a, b| a.border() == b.border()) {
        let yielding = (chance.lot(crossings[0].border()) & 1) as usize;
        let oncoming = crossings.iter().filter(|crossing| crossing.way() != yielding);
        let oncoming = oncoming.fold(0_u8, |colonies, crossing| colonies | 1 << crossing.colony);
        for crossing in crossings {
            let Ok((mut ant, mut trail)) = ants.get_mut(crossing.entity) else { continue };
            if crossing.way() == yielding && oncoming & !(1 << crossing.colony) != 0 {
                ant.last_action_worked = false;
            } else {
                log.marks.extend(crossing.marking.then_some((crossing.colony, crossing.from)));
                ant.walk(&mut trail, crossing.direction, crossing.home);
            }
        }
    }
    pending.crossings.clear();
}

pub fn share_out(
    mut ants: Query<&mut Ant>,
    mut board: Single<&mut Board>,
    mut pending: ResMut<Pending>,
    mut log: ResMut<TickLog>,
    clock: Res<Clock>,
    settings: Res<ActiveSettings>,
) {
    let (chance, pending) = (clock.chance(Draw::LastUnit), &mut *pending);
    pending.claims.sort_unstable_by_key(Claim::heap);
    for claims in pending.claims.chunk_by_mut(|a, b| a.heap() == b.heap()) {
        let (cell, kind) = (claims[0].cell, claims[0].resource as usize);
        let mut stock = board.stock(cell);
        let served = claims.len().min(stock[kind] as usize);
        if served < claims.len() {
            claims.select_nth_unstable_by_key(served, |claim| chance.lot(claim.ant.0.into()));
        }
        for (place, claim) in claims.iter().enumerate() {
            let Ok(mut ant) = ants.get_mut(claim.entity) else { continue };
            ant.last_action_worked = place < served;
            ant.load[kind] += u8::from(place < served);
        }
        if settings.reports_loads() {
            pending.served.extend(&claims[..served]);
        }
        stock[kind] -= served as u32;
        board.set_stock(cell, stock);
        log.restocked.push(cell);
    }
    pending.claims.clear();
}
