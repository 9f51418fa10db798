//! How well orders get through, added up over a match.

use std::collections::VecDeque;

use crate::basics::limits::TICKS_PER_SECOND;
use crate::battle::{Caste, Match, Order};

#[derive(Default)]
pub struct Hearing {
    ant_steps: u64,
    steps_in_earshot: u64,
    colonies: Vec<Orders>,
    /// The orders that have reached nine ants in ten, and the ticks that they took together.
    arrived: u32,
    ticks_taken: u64,
}

/// The orders of one queen.
#[derive(Clone, Default)]
struct Orders {
    latest: Order,
    /// The ticks on which the orders that are still on their way were given, the oldest first.
    on_their_way: VecDeque<u32>,
}

impl Hearing {
    /// Call this after every tick.
    pub fn record(&mut self, game: &Match) {
        let now = game.tick();
        for ant in game.ants().filter(|ant| ant.caste != Caste::Queen) {
            self.ant_steps += 1;
            self.steps_in_earshot += u64::from(ant.is_in_earshot(now));
        }
        self.colonies.resize(game.colonies().len(), Orders::default());
        for (colony, orders) in game.colonies().zip(&mut self.colonies) {
            while let Some(&given) = orders.on_their_way.front()
                && has_arrived(game, colony.index, given)
            {
                orders.on_their_way.pop_front();
                self.arrived += 1;
                self.ticks_taken += u64::from(now - given);
            }
            if orders.latest != colony.order {
                orders.latest = colony.order;
                orders.on_their_way.push_back(now);
            }
        }
    }

    /// The share of ant-steps that were taken in earshot, from 0 to 1.
    pub fn in_earshot(&self) -> f64 {
        self.steps_in_earshot as f64 / self.ant_steps.max(1) as f64
    }

    /// The mean time that a new order took, or 0 without any. An order that is still on its way counts up to `now`.
    pub fn order_seconds(&self, now: u32) -> f64 {
        let on_their_way = || self.colonies.iter().flat_map(|orders| &orders.on_their_way);
        let ticks_on_their_way: u64 = on_their_way().map(|given| u64::from(now - given)).sum();
        let ticks = self.ticks_taken + ticks_on_their_way;
        let orders = self.arrived as usize + on_their_way().count();
        ticks as f64 / orders.max(1) as f64 / f64::from(TICKS_PER_SECOND)
    }
}

/// Whether nine in ten of a colony's ants hold the call of tick `given`, or a later one.
fn has_arrived(game: &Match, colony: usize, given: u32) -> bool {
    let unaware = game.ants().filter(|ant| ant.colony() == colony && ant.call.stamp() < given).count();
    unaware * 10 <= game.colony(colony).population() as usize
}
