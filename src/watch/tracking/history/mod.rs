//! The story of a match: its curves, and the events that changed it.
//!
//! Each follower looks out for one kind of news, and tells it to the feed.

mod chain;
mod faults;
mod feed;
mod fights;
mod harvests;
mod lead;
mod queen;
mod standing;
mod supply;

use chain::ChainFollower;
use faults::FaultFollower;
pub use faults::KeptFault;
use feed::Feed;
use fights::FightFollower;
pub use harvests::Harvest;
use lead::LeadFollower;
use queen::QueenFollower;
use supply::SupplyFollower;

use super::event::{Event, EventKind};
use super::places::{self, NamedHeap};
use super::recent::Recent;
use super::rule_changes::{RuleChange, RuleChanges};
use super::vitals::Vitals;
use crate::basics::grid::Cell;
use crate::basics::limits::TICKS_PER_SECOND;
use crate::battle::Match;
use crate::brains::BrainSpec;
use crate::map::Resource;
use crate::watch::figures::Curves;

#[derive(Clone)]
pub struct History {
    curves: Curves,
    /// There is one for every second from 0.
    vitals: Vec<Vitals>,
    rules: RuleChanges,
    heaps: Vec<NamedHeap>,
    /// There is one for each heap, in the same order.
    harvests: Vec<Harvest>,
    feed: Feed,
    colonies: Vec<ColonyFollowers>,
    lead: LeadFollower,
    fights: FightFollower,
}

#[derive(Clone, Default)]
struct ColonyFollowers {
    queen: QueenFollower,
    chain: ChainFollower,
    supply: SupplyFollower,
    faults: FaultFollower,
}

impl History {
    pub fn new(game: &Match) -> Self {
        let mut curves = Curves::default();
        curves.record(game);
        let heaps = places::name_heaps(game);
        Self {
            curves,
            vitals: vec![Vitals::of(game, Vitals::default())],
            rules: RuleChanges::new(game),
            harvests: heaps.iter().map(Harvest::of).collect(),
            heaps,
            feed: Feed::default(),
            colonies: vec![ColonyFollowers::default(); game.colonies().len()],
            lead: LeadFollower::default(),
            fights: FightFollower::default(),
        }
    }

    /// Call this after every tick, once `recent` has recorded it.
    pub fn record(&mut self, game: &Match, recent: &Recent) {
        self.curves.record(game);
        if self.rules.record_settings(game, game.tick() - 1) {
            self.tell_rule_changes(game);
        }
        for (followers, colony) in self.colonies.iter_mut().zip(game.colonies()) {
            followers.queen.follow(game, colony, &mut self.feed);
            followers.faults.follow(game, colony.index);
            followers.supply.follow_openings(game, recent, colony.index, &self.heaps, &mut self.feed);
        }
        self.lead.follow(game, &self.curves, &mut self.feed);
        self.fights.follow(game, recent, &self.heaps, &mut self.feed);
        if game.tick().is_multiple_of(TICKS_PER_SECOND) {
            self.record_second(game, recent);
        }
        if self.feed.has_been_silent(game.tick()) {
            standing::tell(game, &self.curves, &self.heaps, &self.harvests, &mut self.feed);
        }
    }

    fn record_second(&mut self, game: &Match, recent: &Recent) {
        self.vitals.push(Vitals::of(game, self.vitals_at(game.tick())));
        harvests::follow(&mut self.harvests, &self.heaps, game, recent, &mut self.feed);
        for (followers, colony) in self.colonies.iter_mut().zip(game.colonies()) {
            followers.chain.follow(game, recent, colony, &mut self.feed);
            for worked in self.heaps.iter().zip(&self.harvests) {
                followers.supply.follow_yield(game, recent, colony, worked, &mut self.feed);
            }
        }
    }

    /// Notes changed settings without waiting for the next tick, as a match that was made shorter may have none.
    pub fn record_settings(&mut self, game: &Match) {
        if self.rules.record_settings(game, game.tick()) {
            self.tell_rule_changes(game);
        }
    }

    /// A match knows nothing of dials, so whoever turns one must say so.
    pub fn record_dials(&mut self, game: &Match, colony: usize, before: &BrainSpec, after: &BrainSpec) {
        self.rules.record_dials(colony, before, after, game.tick());
        self.tell_rule_changes(game);
    }

    fn tell_rule_changes(&mut self, game: &Match) {
        let event_of = |change: &RuleChange| Event {
            tick: change.tick,
            colony: change.knob.colony,
            cell: game.colony(change.knob.colony.unwrap_or(0)).nest,
            kind: EventKind::RuleChanged,
            text: format!("Changed: {change}"),
        };
        self.feed.set_rule_changes(self.rules.all().iter().map(event_of));
    }

    pub fn curves(&self) -> &Curves {
        &self.curves
    }

    /// The vitals of the last whole second up to `tick`.
    pub fn vitals_at(&self, tick: u32) -> Vitals {
        let second = (tick / TICKS_PER_SECOND) as usize;
        self.vitals[second.min(self.vitals.len() - 1)]
    }

    /// The changes of settings and dials, the oldest first. One drag of a slider is one change.
    pub fn rule_changes(&self) -> &[RuleChange] {
        self.rules.all()
    }

    /// The events, the oldest first.
    pub fn events(&self) -> &[Event] {
        self.feed.events()
    }

    /// A colony's first faults of each kind up to `tick`, the oldest first.
    pub fn faults(&self, colony: usize, tick: u32) -> &[KeptFault] {
        self.colonies[colony].faults.until(tick)
    }

    /// The large heaps, as they lay at the start.
    pub fn heaps(&self) -> &[NamedHeap] {
        &self.heaps
    }

    /// The large heaps, each with the work that has been done at it.
    pub fn harvests(&self) -> impl Iterator<Item = (&NamedHeap, &Harvest)> {
        self.heaps.iter().zip(&self.harvests)
    }

    pub fn name_of_heap(&self, cell: Cell, resource: Resource) -> Option<String> {
        let named = self.heaps.iter().find(|named| named.holds(resource, cell))?;
        Some(named.title())
    }
}
