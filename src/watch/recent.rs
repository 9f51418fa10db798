//! What has happened in the last seconds of a match. It is kept with the match, and not by a view,
//! so that a seek to any tick finds the same bodies on the ground.

use std::collections::{HashSet, VecDeque};

use super::battles::{Battle, Battles};
use super::roads::{Road, Roads};
use crate::basics::grid::Cell;
use crate::basics::limits::TICKS_PER_SECOND;
use crate::battle::{Ant, Caste, Colony, Flags, Match, Order, Speaker};

const MOST_INCIDENTS: usize = 1500;
const MOST_DEATHS_A_TICK: usize = 12;
/// An anthill's hatchings and deliveries are summed over so many ticks.
const ANTHILL_TICKS: u32 = 12;
/// A queen who keeps changing her order, or her flags, is shown doing so at most this often.
const ORDER_TICKS: u32 = 4 * TICKS_PER_SECOND;
const FLAG_TICKS: u32 = 12 * TICKS_PER_SECOND;
const MOST_COMMANDERS: usize = 600;
/// Of the commanders in a square of this side, one stands for all.
const LINK_SPACING: i16 = 24;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Incident {
    /// Counts the match's incidents.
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
    /// So many points.
    Delivery(u64),
}

impl IncidentKind {
    /// For how long it shows.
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
    /// The commanders before this one.
    pub hops: u32,
}

#[derive(Clone)]
struct Anthill {
    score: u64,
    hatched: u32,
    call: (Order, Flags),
    broadcast: Option<Broadcast>,
}

#[derive(Clone)]
pub struct Recent {
    incidents: VecDeque<Incident>,
    serial: u32,
    anthills: Vec<Anthill>,
    battles: Battles,
    roads: Roads,
}

impl Recent {
    pub fn new(game: &Match) -> Self {
        let anthill = |colony| Anthill { score: 0, hatched: 0, call: call_of(colony), broadcast: None };
        let anthills = game.colonies().map(anthill).collect();
        Self { incidents: VecDeque::new(), serial: 0, anthills, battles: Battles::default(), roads: Roads::default() }
    }

    /// The latest first. Some may have stopped showing.
    pub fn incidents(&self) -> impl Iterator<Item = &Incident> {
        self.incidents.iter().rev()
    }

    pub fn battles(&self) -> &[Battle] {
        self.battles.going_on()
    }

    /// The fiercest first.
    pub fn raging_battles(&self) -> Vec<&Battle> {
        let mut raging = Vec::from_iter(self.battles().iter().filter(|battle| battle.is_raging()));
        raging.sort_by(|one, other| other.heat.total_cmp(&one.heat));
        raging
    }

    /// The oldest first.
    pub fn roads(&self) -> &[Road] {
        self.roads.all()
    }

    pub fn latest_broadcast(&self, colony: usize) -> Option<&Broadcast> {
        self.anthills[colony].broadcast.as_ref()
    }

    /// To be called after every tick.
    pub fn record(&mut self, game: &Match) {
        self.battles.record(game);
        self.roads.record(game);
        let (tick, duels) = (game.tick(), &game.log().duels);
        while self.incidents.pop_front_if(|oldest| oldest.tick + oldest.kind.ticks() < tick).is_some() {}
        for duel in duels.iter().step_by(duels.len().div_ceil(MOST_DEATHS_A_TICK).max(1)) {
            let is_commander =
                duel.loser_caste == Caste::Commander || game.officers().any(|ant| ant.id() == duel.winner);
            let killer_caste = if is_commander { Caste::Commander } else { Caste::Worker };
            let death = IncidentKind::Death { caste: duel.loser_caste, killer: duel.winner.colony(), killer_caste };
            self.add(tick, duel.cell, duel.loser.colony(), death);
        }
        for colony in game.colonies() {
            self.follow_call(game, colony);
            if tick.is_multiple_of(ANTHILL_TICKS) {
                self.sum_up(tick, colony);
            }
        }
    }

    fn sum_up(&mut self, tick: u32, colony: &Colony) {
        let before = &mut self.anthills[colony.index];
        let points = colony.score - std::mem::replace(&mut before.score, colony.score);
        if std::mem::replace(&mut before.hatched, colony.hatched) < colony.hatched {
            self.add(tick, colony.nest, colony.index, IncidentKind::Hatching);
        }
        if points > 0 {
            self.add(tick, colony.nest, colony.index, IncidentKind::Delivery(points));
        }
    }

    fn follow_call(&mut self, game: &Match, colony: &Colony) {
        let (anthill, call) = (&mut self.anthills[colony.index], call_of(colony));
        let rest = if anthill.call.0 == call.0 { FLAG_TICKS } else { ORDER_TICKS };
        let has_rested = anthill.broadcast.as_ref().is_none_or(|last| last.tick + rest <= game.tick());
        if anthill.call != call && (has_rested || colony.player_queen.is_some()) {
            anthill.call = call;
            anthill.broadcast = Some(Broadcast { tick: game.tick(), links: links(game, colony.index) });
        }
    }

    fn add(&mut self, tick: u32, cell: Cell, colony: usize, kind: IncidentKind) {
        self.incidents.drain(..self.incidents.len().saturating_sub(MOST_INCIDENTS - 1));
        self.incidents.push_back(Incident { serial: self.serial, tick, cell, colony, kind });
        self.serial += 1;
    }
}

fn call_of(colony: &Colony) -> (Order, Flags) {
    (colony.order, colony.flags.latest())
}

/// Those whom the queen's call reaches, by themselves or through others.
pub fn commanders_in_touch(game: &Match, colony: usize) -> impl Iterator<Item = &Ant> {
    let own = game.officers().filter(move |ant| ant.colony() == colony && ant.caste == Caste::Commander);
    own.take(MOST_COMMANDERS).filter(|ant| ant.is_in_earshot(game.tick()))
}

fn links(game: &Match, colony: usize) -> Vec<Link> {
    let (mut squares, mut commanders) = (HashSet::new(), Vec::from_iter(commanders_in_touch(game, colony).copied()));
    // A copy of the match holds its ants in another order.
    commanders.sort_by_key(Ant::id);
    commanders.retain(|ant| squares.insert([ant.cell.x, ant.cell.y].map(|at| at / LINK_SPACING)));
    let latest = commanders.iter().map(|ant| ant.call.stamp()).max().unwrap_or(0);
    let link = |(ant, speaker): (&Ant, Option<Speaker>)| match speaker? {
        Speaker::Queen(from) => Some(Link { from, to: ant.cell, hops: 0 }),
        Speaker::Commander(from) => Some(Link { from, to: ant.cell, hops: (latest - ant.call.stamp()).max(1) }),
    };
    commanders.iter().zip(game.speakers(&commanders)).filter_map(link).collect()
}
