//! Gathers duels that are near in place and time into battles.

use std::cmp::Reverse;

use crate::basics::format::grouped;
use crate::basics::grid::Cell;
use crate::basics::limits::{MAX_COLONIES, TICKS_PER_SECOND};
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
/// A battle that rages draws in the duels within so many cells, as its front is wider than a skirmish's.
const RAGING_REACH: u32 = 40;
/// A battle that flares up where one ended at most so long ago is the same battle.
const LULL_TICKS: u32 = 10 * TICKS_PER_SECOND;
/// A colony is a side if it has won or lost at least one in this many of a battle's duels.
const SIDE_SHARE: u32 = 10;

#[derive(Clone, Copy, PartialEq)]
pub struct Battle {
    pub id: u32,
    /// The centre is a running mean of where ants have died, in which the latest count the most.
    centre_x: f32,
    centre_y: f32,
    pub heat: f32,
    pub peak: Peak,
    pub losses: [u32; MAX_COLONIES],
    pub kills: [u32; MAX_COLONIES],
}

/// When and where a battle was at its fiercest.
#[derive(Clone, Copy, PartialEq)]
pub struct Peak {
    pub tick: u32,
    pub cell: Cell,
    heat: f32,
}

impl Battle {
    /// A duel this near to the centre is always part of the battle.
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

    pub fn has_drawn_in(&self, colony: usize) -> bool {
        self.duels_of(colony) > 0
    }

    fn duels_of(&self, colony: usize) -> u32 {
        self.kills[colony] + self.losses[colony]
    }

    /// The colonies that have had a real part in it. They are at least two, and the one that is winning comes first.
    pub fn sides(&self) -> Vec<usize> {
        let has_real_part = |&colony: &usize| self.duels_of(colony) * SIDE_SHARE >= self.deaths();
        let mut sides = Vec::from_iter((0..MAX_COLONIES).filter(has_real_part));
        sides.sort_by_key(|&side| Reverse(i64::from(self.kills[side]) - i64::from(self.losses[side])));
        sides
    }

    /// The side that has killed the most beyond its own losses, unless the battle is level.
    pub fn winner(&self) -> Option<usize> {
        let best = self.sides()[0];
        if self.kills[best] > self.losses[best] { Some(best) } else { None }
    }

    /// Tells the battle in a line. `place` is such as "at the north pass".
    pub fn told(&self, place: &str, is_over: bool) -> String {
        let sides = self.sides();
        let foes = match sides[1..] {
            [foe] => COLONY_NAMES[foe].to_owned(),
            [foe, other] => format!("{} and {}", COLONY_NAMES[foe], COLONY_NAMES[other]),
            _ => format!("{} rivals", sides.len() - 1),
        };
        let verb = match self.winner() {
            Some(_) if is_over => "beats",
            Some(_) => "is beating",
            None => "is level with",
        };
        let kills = grouped(self.kills[sides[0]]);
        let losses = grouped(self.losses[sides[0]]);
        format!("{} {verb} {foes} {place}, killing {kills} and losing {losses}", COLONY_NAMES[sides[0]])
    }

    fn reaches(&self, cell: Cell) -> bool {
        let reach = if self.is_raging() { RAGING_REACH } else { Self::RADIUS };
        self.centre().within(reach, cell)
    }

    fn carry_on(&mut self, earlier: &Self) {
        self.id = earlier.id;
        for colony in 0..MAX_COLONIES {
            self.kills[colony] += earlier.kills[colony];
            self.losses[colony] += earlier.losses[colony];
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
    lulls: Vec<Lull>,
    begun: u32,
}

/// A battle that has raged, and has just ended.
#[derive(Clone)]
struct Lull {
    battle: Battle,
    since: u32,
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
        let now = game.tick();
        let ended = self.going_on.extract_if(.., |battle| !battle.is_going_on());
        self.lulls.extend(ended.filter(Battle::is_raging).map(|battle| Lull { battle, since: now }));
        self.lulls.retain(|lull| now < lull.since + LULL_TICKS);
        for duel in &game.log().duels {
            self.add(duel, now);
        }
    }

    fn add(&mut self, duel: &Duel, now: u32) {
        let Some(battle) = self.going_on.iter_mut().find(|battle| battle.reaches(duel.cell)) else {
            if self.going_on.len() < MOST_AT_ONCE {
                self.going_on.push(Battle::begun_by(duel, self.begun, now));
                self.begun += 1;
            }
            return;
        };
        let was_raging = battle.is_raging();
        battle.add(duel, now);
        let has_flared_up = battle.is_raging() && !was_raging;
        if has_flared_up && let Some(lull) = self.lulls.iter().position(|lull| lull.battle.reaches(battle.centre())) {
            battle.carry_on(&self.lulls.remove(lull).battle);
        }
    }
}
