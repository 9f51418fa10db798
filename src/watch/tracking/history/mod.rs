//! The story of a match: its curves, and the events that changed it.
//!
//! Each follower looks out for one kind of news, and tells it to the feed.

mod chain;
mod feed;
mod fights;
mod finds;
mod lead;
mod queen;

use chain::ChainFollower;
use feed::Feed;
use fights::FightFollower;
use finds::FindFollower;
use lead::LeadFollower;
pub use lead::ahead_since;
use queen::QueenFollower;

use super::event::Event;
use super::places::{self, NamedHeap};
use super::recent::Recent;
use super::setting_changes::{SettingChange, SettingChanges};
use crate::basics::grid::Cell;
use crate::basics::limits::TICKS_PER_SECOND;
use crate::battle::Match;
use crate::map::Resource;
use crate::watch::figures::Curves;

/// A load takes longer than this to pick up, so looking for takers this often misses few.
const TAKER_TICKS: u32 = 4;

#[derive(Clone)]
pub struct History {
    curves: Curves,
    settings: SettingChanges,
    heaps: Vec<NamedHeap>,
    feed: Feed,
    queens: Vec<QueenFollower>,
    chains: Vec<ChainFollower>,
    lead: LeadFollower,
    fights: FightFollower,
    finds: FindFollower,
}

impl History {
    pub fn new(game: &Match) -> Self {
        let mut curves = Curves::default();
        curves.record(game);
        let heaps = places::name_heaps(game.board());
        Self {
            curves,
            settings: SettingChanges::new(game),
            feed: Feed::default(),
            queens: vec![QueenFollower::default(); game.colonies().len()],
            chains: vec![ChainFollower::default(); game.colonies().len()],
            lead: LeadFollower::default(),
            fights: FightFollower::default(),
            finds: FindFollower::new(&heaps),
            heaps,
        }
    }

    /// Call this after every tick, once `recent` has recorded it.
    pub fn record(&mut self, game: &Match, recent: &Recent) {
        self.curves.record(game);
        self.settings.record(game, game.tick() - 1);
        for (queen, colony) in self.queens.iter_mut().zip(game.colonies()) {
            queen.follow(game, colony, &mut self.feed);
        }
        self.lead.follow(game, &self.curves, &mut self.feed);
        self.fights.follow(game, recent, &self.heaps, &mut self.feed);
        if game.tick().is_multiple_of(TAKER_TICKS) {
            self.finds.follow_takers(game, &self.heaps, &mut self.feed);
        }
        if game.tick().is_multiple_of(TICKS_PER_SECOND) {
            self.finds.follow_heaps(game, &self.heaps, &mut self.feed);
            for (chain, colony) in self.chains.iter_mut().zip(game.colonies()) {
                chain.follow(game, recent, colony, &mut self.feed);
            }
        }
    }

    /// Notes changed settings without waiting for the next tick, as a match that was made shorter may have none.
    pub fn record_settings(&mut self, game: &Match) {
        self.settings.record(game, game.tick());
    }

    pub fn curves(&self) -> &Curves {
        &self.curves
    }

    pub fn setting_changes(&self) -> &[SettingChange] {
        self.settings.all()
    }

    /// The events, the oldest first.
    pub fn events(&self) -> &[Event] {
        self.feed.events()
    }

    /// The large heaps, as they lay at the start.
    pub fn heaps(&self) -> &[NamedHeap] {
        &self.heaps
    }

    pub fn name_of_heap(&self, cell: Cell, resource: Resource) -> Option<&str> {
        let named = self.heaps.iter().find(|named| named.holds(resource, cell))?;
        Some(&named.name)
    }
}
