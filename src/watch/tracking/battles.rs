//! Gathers duels that are near in place and time into battles.

use std::cmp::Reverse;

use crate::basics::format::grouped;
use crate::basics::grid::Cell;
use crate::basics::limits::MAX_COLONIES;
use crate::basics::palette::COLONY_NAMES;
use crate::battle::{Duel, Match};

const MOST_AT_ONCE: usize = 48;
/// This share of a battle's heat is left after a tick, so that heat counts the deaths of about the last three seconds.
const COOLING: f32 = 0.983;
const RAGING_HEAT: f32 = 7.0;
/// A battle is over once it has cooled to this share of its peak, or a trickle of deaths would keep a great one going.
const ENDING_SHARE: f32 = 0.25;
/// A battle is also over once it has cooled to this heat, which ends the smallest ones.
const ENDING_HEAT: f32 = 0.5;

#[derive(Clone, Copy, PartialEq)]
pub struct Battle {
    pub id: u32,
    /// The centre is a running mean of where ants have died, in which the latest count the most.
    centre_x: f32,
    centre_y: f32,
    pub heat: f32,
    pub peak: Peak,
    pub losses: [u32; MAX_COLONIES],
    kills: [u32; MAX_COLONIES],
}

/// When and where a battle was at its fiercest.
#[derive(Clone, Copy, PartialEq)]
pub struct Peak {
    pub tick: u32,
    pub cell: Cell,
    heat: f32,
}

impl Battle {
    /// A duel this near to the centre is part of the battle.
    pub const RADIUS: u32 = 24;

    fn begun_by(duel: &Duel, id: u32, tick: u32) -> Self {
        let mut battle = Self {
            id,
            centre_x: 0.0,
            centre_y: 0.0,
            heat: 0.0,
            peak: Peak { tick, cell: duel.cell, heat: 0.0 },
            losses: [0; MAX_COLONIES],
            kills: [0; MAX_COLONIES],
        };
        battle.add(duel, tick);
        battle
    }

    pub fn centre(&self) -> Cell {
        Cell::new(self.centre_x.round() as i32, self.centre_y.round() as i32)
    }

    pub fn deaths(&self) -> u32 {
        self.losses.iter().sum()
    }

    fn is_going_on(&self) -> bool {
        self.heat > (self.peak.heat * ENDING_SHARE).max(ENDING_HEAT)
    }

    /// A battle rages from when it first grows fierce until it is over.
    pub fn is_raging(&self) -> bool {
        self.peak.heat >= RAGING_HEAT
    }

    /// The colonies that have fought in it, the worst hit first.
    pub fn sides(&self) -> Vec<usize> {
        let mut sides = Vec::from_iter((0..MAX_COLONIES).filter(|&side| self.losses[side] + self.kills[side] > 0));
        sides.sort_by_key(|&side| (Reverse(self.losses[side]), Reverse(self.kills[side])));
        sides
    }

    /// Tells the battle in a line. `place` is such as "at the north pass".
    pub fn told(&self, place: &str) -> String {
        let sides = self.sides();
        let name = COLONY_NAMES[sides[0]];
        let losses = grouped(self.losses[sides[0]]);
        let foe = COLONY_NAMES[sides[1]];
        match self.losses[sides[1]] {
            0 => format!("{name} loses {losses} to {foe} {place}"),
            losses_of_foe => format!("{name} loses {losses} {place}, {foe} {}", grouped(losses_of_foe)),
        }
    }

    fn add(&mut self, duel: &Duel, tick: u32) {
        self.heat += 1.0;
        self.losses[duel.loser.colony()] += 1;
        self.kills[duel.winner.colony()] += 1;
        self.centre_x += (f32::from(duel.cell.x) - self.centre_x) / self.heat;
        self.centre_y += (f32::from(duel.cell.y) - self.centre_y) / self.heat;
        if self.heat > self.peak.heat {
            self.peak = Peak { tick, cell: self.centre(), heat: self.heat };
        }
    }
}

#[derive(Clone, Default)]
pub struct Battles {
    going_on: Vec<Battle>,
    begun: u32,
}

impl Battles {
    /// Even a single duel is among these, as it may yet grow.
    pub fn going_on(&self) -> &[Battle] {
        &self.going_on
    }

    /// Call this after every tick.
    pub fn record(&mut self, game: &Match) {
        for battle in &mut self.going_on {
            battle.heat *= COOLING;
        }
        self.going_on.retain(Battle::is_going_on);
        for duel in &game.log().duels {
            let nearby = self.going_on.iter_mut().find(|battle| battle.centre().within(Battle::RADIUS, duel.cell));
            if let Some(battle) = nearby {
                battle.add(duel, game.tick());
            } else if self.going_on.len() < MOST_AT_ONCE {
                self.going_on.push(Battle::begun_by(duel, self.begun, game.tick()));
                self.begun += 1;
            }
        }
    }
}
