//! A colony: the component of its anthill that keeps its accounts.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::ant::Ant;
use super::caste::Caste;
use super::flags::{FlagHistory, Flags};
use super::news::News;
use super::order::{Call, Order};
use super::player_queen::PlayerQueen;
use crate::basics::chance::Chance;
use crate::basics::format::grouped;
use crate::basics::grid::Cell;

#[derive(Component, Clone, Debug)]
pub struct Colony {
    pub index: usize,
    pub label: String,
    pub nest: Cell,
    pub order: Order,
    pub score: u64,
    pub food: u64,
    pub food_spent: u64,
    pub workers: u32,
    pub commanders: u32,
    pub hatched: u32,
    pub kills: u32,
    pub deaths: u32,
    pub faults: u64,
    /// Deaths on the last tick, indexed by [`Caste`].
    pub just_lost: [u32; 3],
    pub flags: FlagHistory,
    /// There is no news unless flags are on.
    pub news: News,
    /// Why its bot was stopped.
    pub error: Option<String>,
    /// What its bot has used, if that is sandboxed. It has no bearing on the rules.
    pub fuel: Option<Fuel>,
    /// The player's wishes, while the player is queen.
    pub player_queen: Option<PlayerQueen>,
    pub(in crate::battle) chance: Chance,
    next_serial: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fuel {
    pub total: u64,
    /// The most that one ant has used on one tick.
    pub most: u64,
    pub decisions: u64,
}

impl std::fmt::Display for Fuel {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let mean = grouped(self.total / self.decisions.max(1));
        let most = grouped(self.most);
        write!(out, "{mean} a decision, and {most} at most")
    }
}

impl Colony {
    pub(in crate::battle) fn new(index: usize, label: String, nest: Cell, seed: u64) -> Self {
        Self {
            index,
            label,
            nest,
            order: Order::default(),
            score: 0,
            food: 0,
            food_spent: 0,
            workers: 0,
            commanders: 0,
            hatched: 0,
            kills: 0,
            deaths: 0,
            faults: 0,
            just_lost: [0; 3],
            flags: FlagHistory::default(),
            news: News::default(),
            error: None,
            fuel: None,
            player_queen: None,
            chance: Chance::of_colony(seed, index),
            next_serial: 0,
        }
    }

    /// Counts a new ant in, and returns it for spawning.
    pub(in crate::battle) fn enrol(&mut self, caste: Caste, tick: u32) -> Ant {
        match caste {
            Caste::Worker => self.workers += 1,
            Caste::Commander => self.commanders += 1,
            Caste::Queen => {}
        }
        let serial = self.next_serial;
        self.next_serial += 1;
        Ant {
            serial,
            colony: self.index as u8,
            caste,
            cell: self.nest,
            call: Call::new(self.order, tick),
            load: [0; 2],
            wounded: false,
            recovering: false,
            last_action_worked: true,
            last_move: None,
        }
    }

    pub(in crate::battle) fn bury(&mut self, caste: Caste) {
        match caste {
            Caste::Worker => self.workers -= 1,
            Caste::Commander => self.commanders -= 1,
            Caste::Queen => {}
        }
        self.just_lost[caste as usize] += 1;
        self.deaths += 1;
    }

    /// The flags of the call that `ant` holds, where `readers` percent of the workers sense any.
    #[inline]
    pub fn flags_sensed_by(&self, ant: &Ant, readers: u32) -> Flags {
        if ant.reads_flags(readers) { self.flags.at(ant.call.stamp()) } else { Flags::default() }
    }

    /// Roughly the memory that it takes.
    pub(in crate::battle) fn bytes(&self) -> usize {
        size_of::<Self>() + self.flags.bytes() + size_of_val(&self.news.sources[..])
    }

    /// The number of living workers and commanders.
    pub fn population(&self) -> u32 {
        self.workers + self.commanders
    }

    pub fn standing(&self) -> Standing {
        standing(self.score, self.error.as_ref())
    }
}

/// What colonies are ranked by. The greater standing is the better.
pub type Standing = Option<u64>;

/// Colonies whose bots have failed are level and last, whatever they scored.
pub fn standing(score: u64, error: Option<&String>) -> Standing {
    error.is_none().then_some(score)
}

/// The anthills' entities.
#[derive(Resource, Clone)]
pub struct Anthills {
    pub by_colony: Vec<Entity>,
}
