//! Gathers duels that are near in place and time into battles.

use std::cmp::Reverse;

use crate::basics::format::grouped;
use crate::basics::grid::Cell;
use crate::basics::limits::MAX_COLONIES;
use crate::basics::palette::COLONY_NAMES;
use crate::battle::{Duel, Match};

const MOST_AT_ONCE: usize = 48;
/// What is left of the heat after a tick, so that it counts the deaths of about the last three seconds.
const COOLING: f32 = 0.983;
const RAGING_HEAT: f32 = 7.0;

#[derive(Clone, Copy, PartialEq)]
pub struct Battle {
    pub id: u32,
    /// Follows the latest deaths.
    centre: [f32; 2],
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
    /// A duel this near to the centre is part of it.
    pub const RADIUS: u32 = 24;

    pub fn centre(&self) -> Cell {
        Cell::new(self.centre[0].round() as i32, self.centre[1].round() as i32)
    }

    pub fn deaths(&self) -> u32 {
        self.losses.iter().sum()
    }

    /// From when it first grows fierce until it is over.
    pub fn is_raging(&self) -> bool {
        self.peak.heat >= RAGING_HEAT
    }

    /// The colonies that have fought in it, the worst hit first.
    pub fn sides(&self) -> Vec<usize> {
        let mut sides = Vec::from_iter((0..MAX_COLONIES).filter(|&side| self.losses[side] + self.kills[side] > 0));
        sides.sort_by_key(|&side| (Reverse(self.losses[side]), Reverse(self.kills[side])));
        sides
    }

    /// `place` is such as "at the north pass".
    pub fn told(&self, place: &str) -> String {
        let sides = self.sides();
        let [(name, lost), (foe, foe_lost)] = [0, 1].map(|side| (COLONY_NAMES[sides[side]], self.losses[sides[side]]));
        match foe_lost {
            0 => format!("{name} loses {} to {foe} {place}", grouped(lost)),
            _ => format!("{name} loses {} {place}, {foe} {}", grouped(lost), grouped(foe_lost)),
        }
    }

    fn add(&mut self, duel: &Duel, tick: u32) {
        self.heat += 1.0;
        self.losses[duel.loser.colony()] += 1;
        self.kills[duel.winner.colony()] += 1;
        for (centre, at) in self.centre.iter_mut().zip([duel.cell.x, duel.cell.y]) {
            *centre += (f32::from(at) - *centre) / self.heat;
        }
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
    /// Down to single duels that may yet grow.
    pub fn going_on(&self) -> &[Battle] {
        &self.going_on
    }

    pub fn record(&mut self, game: &Match) {
        self.going_on.retain_mut(|battle| {
            battle.heat *= COOLING;
            // A trickle of deaths must not keep a great battle going.
            battle.heat > (battle.peak.heat * 0.25).max(0.5)
        });
        for duel in &game.log().duels {
            let is_near = |battle: &&mut Battle| battle.centre().within(Battle::RADIUS, duel.cell);
            if let Some(battle) = self.going_on.iter_mut().find(is_near) {
                battle.add(duel, game.tick());
            } else if self.going_on.len() < MOST_AT_ONCE {
                let peak = Peak { tick: game.tick(), cell: duel.cell, heat: 0.0 };
                let none = [0; MAX_COLONIES];
                let mut battle =
                    Battle { id: self.begun, centre: [0.0; 2], heat: 0.0, peak, losses: none, kills: none };
                battle.add(duel, game.tick());
                self.going_on.push(battle);
                self.begun += 1;
            }
        }
    }
}
