//! What has happened in the last seconds of a match. It is kept with the match, and not by a view,
//! so that a seek to any tick finds the same bodies on the ground.

use std::collections::{HashSet, VecDeque};

use super::battles::{Battle, Battles};
use super::roads::{Road, Roads};
use super::takings::Takings;
use crate::basics::grid::Cell;
use crate::basics::limits::TICKS_PER_SECOND;
use crate::battle::{Ant, Caste, Colony, Duel, Flags, Match, Order, Speaker};

const MOST_INCIDENTS: usize = 1500;
const MOST_DEATHS_A_TICK: usize = 12;
/// An anthill's hatchings and deliveries are summed over this many ticks.
const ANTHILL_TICKS: u32 = 12;
/// A queen who keeps changing her order, or her flags, is shown doing so at most this often.
const ORDER_TICKS: u32 = 4 * TICKS_PER_SECOND;
const FLAG_TICKS: u32 = 12 * TICKS_PER_SECOND;
const MOST_COMMANDERS: usize = 600;
/// Of the commanders in a square of this side, one stands for all.
const LINK_SPACING: i16 = 24;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Incident {
    /// How many incidents came before this one in the match.
    pub serial: u32,
    pub tick: u32,
    pub cell: Cell,
    pub colony: usize,
    pub kind: IncidentKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum IncidentKind {
    Death {
        caste: Caste,
        killer: usize,
        killer_caste: Caste,
    },
    Hatching,
    /// This many points were brought home.
    Delivery(u64),
}

impl IncidentKind {
    /// For how long an incident of this kind shows.
    pub fn ticks(self) -> u32 {
        match self {
            Self::Death { .. } => 20 * TICKS_PER_SECOND,
            Self::Hatching => 16,
            Self::Delivery(_) => 22,
        }
    }
}

/// A new order or flag, with the chain that stood ready for it.
#[derive(Clone)]
pub struct Broadcast {
    pub tick: u32,
    pub links: Vec<Link>,
}

#[derive(Clone, Copy)]
pub struct Link {
    pub from: Cell,
    pub to: Cell,
    /// How many commanders the call has passed before this link.
    pub hops: u32,
}

/// What was last shown of a colony's anthill.
#[derive(Clone)]
struct Anthill {
    score: u64,
    hatched: u32,
    order: Order,
    order_given_at: Option<u32>,
    flags: Flags,
    broadcast: Option<Broadcast>,
}

impl Anthill {
    fn new(colony: &Colony) -> Self {
        Self {
            score: 0,
            hatched: 0,
            order: colony.order,
            order_given_at: None,
            flags: colony.flags.latest(),
            broadcast: None,
        }
    }

    fn follow_call(&mut self, game: &Match, colony: &Colony) {
        let flags = colony.flags.latest();
        let is_new_order = colony.order != self.order;
        if !is_new_order && flags == self.flags {
            return;
        }
        let rest_ticks = if is_new_order { ORDER_TICKS } else { FLAG_TICKS };
        let has_rested = self.broadcast.as_ref().is_none_or(|last| last.tick + rest_ticks <= game.tick());
        if has_rested || colony.player_queen.is_some() {
            if is_new_order {
                self.order_given_at = Some(game.tick());
            }
            self.order = colony.order;
            self.flags = flags;
            self.broadcast = Some(Broadcast { tick: game.tick(), links: links(game, colony.index) });
        }
    }
}

#[derive(Clone)]
pub struct Recent {
    incidents: VecDeque<Incident>,
    next_serial: u32,
    anthills: Vec<Anthill>,
    battles: Battles,
    roads: Roads,
    takings: Takings,
}

impl Recent {
    pub fn new(game: &Match) -> Self {
        Self {
            incidents: VecDeque::new(),
            next_serial: 0,
            anthills: game.colonies().map(Anthill::new).collect(),
            battles: Battles::default(),
            roads: Roads::default(),
            takings: Takings::default(),
        }
    }

    /// The incidents, the latest first. Some may have stopped showing.
    pub fn incidents(&self) -> impl Iterator<Item = &Incident> {
        self.incidents.iter().rev()
    }

    pub fn battles(&self) -> &[Battle] {
        self.battles.going_on()
    }

    /// The battles that rage, the fiercest first.
    pub fn raging_battles(&self) -> Vec<&Battle> {
        let mut raging = Vec::from_iter(self.battles().iter().filter(|battle| battle.is_raging()));
        raging.sort_by(|one, other| other.heat.total_cmp(&one.heat));
        raging
    }

    /// The roads, the oldest first.
    pub fn roads(&self) -> &[Road] {
        self.roads.all()
    }

    pub fn takings(&self) -> &Takings {
        &self.takings
    }

    /// The tick of the queen's last new order that was shown.
    pub fn order_given_at(&self, colony: usize) -> Option<u32> {
        self.anthills[colony].order_given_at
    }

    pub fn latest_broadcast(&self, colony: usize) -> Option<&Broadcast> {
        self.anthills[colony].broadcast.as_ref()
    }

    /// Call this after every tick.
    pub fn record(&mut self, game: &Match) {
        self.battles.record(game);
        self.roads.record(game);
        self.takings.record(game);
        self.forget_old_incidents(game.tick());
        self.add_deaths(game);
        for colony in game.colonies() {
            self.anthills[colony.index].follow_call(game, colony);
            if game.tick().is_multiple_of(ANTHILL_TICKS) {
                self.add_hatchings_and_deliveries(game.tick(), colony);
            }
        }
    }

    fn forget_old_incidents(&mut self, tick: u32) {
        while self.incidents.front().is_some_and(|oldest| oldest.tick + oldest.kind.ticks() < tick) {
            self.incidents.pop_front();
        }
    }

    /// Of a great many deaths, only an evenly spread few are kept.
    fn add_deaths(&mut self, game: &Match) {
        let duels = &game.log().duels;
        let stride = duels.len().div_ceil(MOST_DEATHS_A_TICK).max(1);
        for duel in duels.iter().step_by(stride) {
            let death = IncidentKind::Death {
                caste: duel.loser_caste,
                killer: duel.winner.colony(),
                killer_caste: caste_of_winner(game, duel),
            };
            self.add(game.tick(), duel.cell, duel.loser.colony(), death);
        }
    }

    fn add_hatchings_and_deliveries(&mut self, tick: u32, colony: &Colony) {
        let anthill = &mut self.anthills[colony.index];
        let has_hatched = colony.hatched > anthill.hatched;
        let points = colony.score - anthill.score;
        anthill.hatched = colony.hatched;
        anthill.score = colony.score;
        if has_hatched {
            self.add(tick, colony.nest, colony.index, IncidentKind::Hatching);
        }
        if points > 0 {
            self.add(tick, colony.nest, colony.index, IncidentKind::Delivery(points));
        }
    }

    fn add(&mut self, tick: u32, cell: Cell, colony: usize, kind: IncidentKind) {
        if self.incidents.len() == MOST_INCIDENTS {
            self.incidents.pop_front();
        }
        self.incidents.push_back(Incident { serial: self.next_serial, tick, cell, colony, kind });
        self.next_serial += 1;
    }
}

/// A duel doesn't name its winner's caste. Whoever has killed a commander is taken for one.
fn caste_of_winner(game: &Match, duel: &Duel) -> Caste {
    let is_commander = duel.loser_caste == Caste::Commander || game.officers().any(|ant| ant.id() == duel.winner);
    if is_commander { Caste::Commander } else { Caste::Worker }
}

/// The commanders whom the queen's call reaches, directly or through others.
pub fn commanders_in_touch(game: &Match, colony: usize) -> impl Iterator<Item = &Ant> {
    let own = game.officers().filter(move |ant| ant.colony() == colony && ant.caste == Caste::Commander);
    own.take(MOST_COMMANDERS).filter(|ant| ant.is_in_earshot(game.tick()))
}

/// The ways by which the queen's call reaches her commanders.
fn links(game: &Match, colony: usize) -> Vec<Link> {
    let commanders = one_commander_to_a_square(game, colony);
    let latest_stamp = commanders.iter().map(|ant| ant.call.stamp()).max().unwrap_or(0);
    let mut links = Vec::new();
    for (ant, speaker) in commanders.iter().zip(game.speakers(&commanders)) {
        match speaker {
            Some(Speaker::Queen(from)) => links.push(Link { from, to: ant.cell, hops: 0 }),
            Some(Speaker::Commander(from)) => {
                // A call grows one tick older with each commander that relays it.
                let hops = (latest_stamp - ant.call.stamp()).max(1);
                links.push(Link { from, to: ant.cell, hops });
            }
            None => {}
        }
    }
    links
}

fn one_commander_to_a_square(game: &Match, colony: usize) -> Vec<Ant> {
    let mut commanders: Vec<&Ant> = commanders_in_touch(game, colony).collect();
    // A copy of the match holds its ants in another order, and must pick the same ones.
    commanders.sort_by_key(|ant| ant.id());
    let mut taken_squares = HashSet::new();
    let mut picked = Vec::new();
    for ant in commanders {
        let is_first_in_square = taken_squares.insert([ant.cell.x / LINK_SPACING, ant.cell.y / LINK_SPACING]);
        if is_first_in_square {
            picked.push(*ant);
        }
    }
    picked
}
