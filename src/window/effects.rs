//! Short-lived signs of what has just happened. There are never more than a fixed number.

use std::collections::{HashMap, VecDeque};
use std::mem::discriminant;

use crate::battle::{AntId, Caste, Match, Order};
use crate::grid::Cell;

pub const MAX_EFFECTS: usize = 360;
const MAX_DUELS_A_TICK: usize = 12;
/// For each colony at a time, or a fickle queen would hide the map behind rings, which are slow to draw.
const MAX_PROCLAMATIONS: usize = 2;
const MAX_RELAY_RIPPLES: usize = 12;
/// Commanders beyond so many make no ripples.
const MAX_RELAYS: usize = 400;
/// An anthill shows at most one hatching and one delivery in this time.
const NEST_SECONDS: f32 = 0.45;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Clash,
    Corpse(Caste),
    Hatching,
    /// So many points.
    Delivery(u64),
    /// A new order, out to this radius.
    Proclamation(u32),
    Relay(u32),
}

impl Kind {
    fn seconds(self) -> f32 {
        match self {
            Self::Clash => 0.45,
            Self::Corpse(_) => 3.0,
            Self::Hatching => 0.8,
            Self::Delivery(_) => 1.1,
            Self::Proclamation(_) => 1.3,
            Self::Relay(_) => 1.0,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Effect {
    pub kind: Kind,
    pub cell: Cell,
    pub colony: usize,
    /// A number of its own, to vary its looks by.
    pub variety: f32,
    /// From 0 to 1; below 0 while it waits to start.
    pub progress: f32,
}

#[derive(Clone, Copy, Default)]
struct Nest {
    score_shown: u64,
    since_delivery: f32,
    since_hatching: f32,
}

#[derive(Default)]
pub struct Effects {
    active: VecDeque<Effect>,
    nests: Vec<Nest>,
    orders: HashMap<AntId, Order>,
    started: u16,
}

impl Effects {
    pub fn new(game: &Match) -> Self {
        let nests = game.colonies().map(|colony| Nest { score_shown: colony.score, ..Nest::default() });
        let mut effects = Self { nests: nests.collect(), ..Self::default() };
        effects.follow_orders(game, &mut |_| {});
        effects
    }

    pub fn iter(&self) -> impl Iterator<Item = &Effect> {
        self.active.iter().filter(|effect| effect.progress >= 0.0)
    }

    pub fn age(&mut self, seconds: f32) {
        self.active.retain_mut(|effect| {
            effect.progress += seconds / effect.kind.seconds();
            effect.progress < 1.0
        });
        for nest in &mut self.nests {
            nest.since_delivery += seconds;
            nest.since_hatching += seconds;
        }
    }

    /// To be called after every tick. `heard` is told of each new effect.
    pub fn record(&mut self, game: &Match, heard: &mut impl FnMut(Kind)) {
        let log = game.log();
        for duel in log.duels.iter().step_by(log.duels.len().div_ceil(MAX_DUELS_A_TICK).max(1)) {
            self.start(Kind::Corpse(duel.loser_caste), duel.cell, duel.loser.colony(), 0.0, heard);
            self.start(Kind::Clash, duel.cell, duel.winner.colony(), 0.0, heard);
        }
        for colony in game.colonies() {
            let nest = self.nests[colony.index];
            if nest.since_hatching > NEST_SECONDS && log.hatched.iter().any(|(ant, _)| ant.colony() == colony.index) {
                self.nests[colony.index].since_hatching = 0.0;
                self.start(Kind::Hatching, colony.nest, colony.index, 0.0, heard);
            }
            if nest.since_delivery > NEST_SECONDS && colony.score > nest.score_shown {
                self.nests[colony.index].since_delivery = 0.0;
                self.nests[colony.index].score_shown = colony.score;
                self.start(Kind::Delivery(colony.score - nest.score_shown), colony.nest, colony.index, 0.0, heard);
            }
        }
        self.follow_orders(game, heard);
    }

    /// A commander's ripple waits until the queen's could have reached it.
    fn follow_orders(&mut self, game: &Match, heard: &mut impl FnMut(Kind)) {
        let settings = game.settings();
        let before = std::mem::take(&mut self.orders);
        for ant in game.officers().filter(|ant| ant.caste == Caste::Queen).chain(game.officers().take(MAX_RELAYS)) {
            let order = ant.call.order();
            let is_new = self.orders.insert(ant.id(), order).is_none();
            if !is_new || before.get(&ant.id()).is_none_or(|&held| held == order) {
                continue;
            }
            let (kind, most) = match ant.caste {
                Caste::Queen => (Kind::Proclamation(settings.queen_radius), MAX_PROCLAMATIONS),
                _ => (Kind::Relay(settings.commander_radius), MAX_RELAY_RIPPLES),
            };
            let is_alike =
                |effect: &&Effect| effect.colony == ant.colony() && discriminant(&effect.kind) == discriminant(&kind);
            if self.active.iter().filter(is_alike).count() < most {
                let distance = (ant.cell.distance_squared(game.colony(ant.colony()).nest) as f32).sqrt();
                let delay = (distance / settings.queen_radius.max(1) as f32).min(2.0);
                self.start(kind, ant.cell, ant.colony(), delay, heard);
            }
        }
    }

    fn start(&mut self, kind: Kind, cell: Cell, colony: usize, delay: f32, heard: &mut impl FnMut(Kind)) {
        if self.active.len() == MAX_EFFECTS {
            self.active.pop_front();
        }
        self.started = self.started.wrapping_add(1);
        self.active.push_back(Effect { kind, cell, colony, variety: f32::from(self.started) * 2.4, progress: -delay });
        heard(kind);
    }
}
