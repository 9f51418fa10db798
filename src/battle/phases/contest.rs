//! Settles what ants compete for: a border between two cells, and a cell's last units.

use bevy_ecs::prelude::*;

use super::pending::{Claim, Crossing, Pending};
use crate::battle::state::ant::Ant;
use crate::battle::state::board::Board;
use crate::battle::state::clock::{ActiveSettings, Clock, Draw};
use crate::battle::state::log::{Mark, TickLog};
use crate::battle::state::trail::Trail;

/// Enemies can't swap cells. Where they would, a lot decides which way across the border has to yield.
pub fn cross_borders(
    mut ants: Query<(&mut Ant, &mut Trail)>,
    mut pending: ResMut<Pending>,
    mut log: ResMut<TickLog>,
    clock: Res<Clock>,
) {
    let chance = clock.chance(Draw::Border);
    pending.crossings.sort_unstable_by_key(Crossing::border);
    for crossings in pending.crossings.chunk_by(|a, b| a.border() == b.border()) {
        let east_or_south_yields = chance.lot(crossings[0].border()) & 1 == 1;
        let must_yield = |crossing: &Crossing| crossing.goes_east_or_south() == east_or_south_yields;
        // This has a bit for each colony that comes the other way.
        let mut oncoming_colonies = 0_u8;
        for crossing in crossings.iter().filter(|crossing| !must_yield(crossing)) {
            oncoming_colonies |= 1 << crossing.colony;
        }
        for crossing in crossings {
            let Ok((mut ant, mut trail)) = ants.get_mut(crossing.entity) else { continue };
            let faces_enemies = oncoming_colonies & !(1 << crossing.colony) != 0;
            if must_yield(crossing) && faces_enemies {
                ant.last_action_worked = false;
            } else {
                if crossing.marks {
                    log.marks.push(Mark { colony: crossing.colony, cell: crossing.from });
                }
                ant.walk(&mut trail, crossing.direction, crossing.home);
            }
        }
    }
    pending.crossings.clear();
}

/// Gives each claim its unit. Where a cell has too few, lots decide who gets them.
pub fn share_out(
    mut ants: Query<&mut Ant>,
    mut board: Single<&mut Board>,
    mut pending: ResMut<Pending>,
    mut log: ResMut<TickLog>,
    clock: Res<Clock>,
    settings: Res<ActiveSettings>,
) {
    let chance = clock.chance(Draw::LastUnit);
    // Through a plain reference, two of its fields can be borrowed at once.
    let pending = &mut *pending;
    pending.claims.sort_unstable_by_key(Claim::heap);
    for claims in pending.claims.chunk_by_mut(|a, b| a.heap() == b.heap()) {
        let cell = claims[0].cell;
        let kind = claims[0].resource as usize;
        let mut stock = board.stock(cell);
        let served = claims.len().min(stock[kind] as usize);
        if served < claims.len() {
            claims.select_nth_unstable_by_key(served, |claim| chance.lot(claim.ant.0.into()));
        }
        for (place, claim) in claims.iter().enumerate() {
            let Ok(mut ant) = ants.get_mut(claim.entity) else { continue };
            let is_served = place < served;
            ant.last_action_worked = is_served;
            if is_served {
                ant.load[kind] += 1;
            }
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
