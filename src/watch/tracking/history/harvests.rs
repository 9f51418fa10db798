//! Keeps account of who takes how much from each named heap, and tells when one is found and when it runs out.

use std::cmp::Reverse;

use super::feed::Feed;
use crate::basics::format::grouped;
use crate::basics::limits::MAX_COLONIES;
use crate::basics::palette::COLONY_NAMES;
use crate::battle::Match;
use crate::map::Resource;
use crate::watch::tracking::event::{Event, EventKind};
use crate::watch::tracking::places::NamedHeap;
use crate::watch::tracking::recent::Recent;

/// A heap counts as empty once less than one in this many of its units is left.
const EMPTY_SHARE: u64 = 10;

/// The work at one heap.
#[derive(Clone)]
pub struct Harvest {
    /// For each whole second from 0, the units that each colony had taken by then.
    taken: Vec<[u32; MAX_COLONIES]>,
    units_left: u64,
    has_run_out: bool,
}

impl Harvest {
    pub fn of(named: &NamedHeap) -> Self {
        Self { taken: vec![[0; MAX_COLONIES]], units_left: named.units, has_run_out: false }
    }

    /// The units that each colony has taken in all.
    pub fn taken(&self) -> [u32; MAX_COLONIES] {
        self.taken_until(0)
    }

    fn taken_until(&self, seconds_ago: usize) -> [u32; MAX_COLONIES] {
        self.taken[(self.taken.len() - 1).saturating_sub(seconds_ago)]
    }

    /// The units a second that `colony` took in the time from `from_seconds_ago` to `to_seconds_ago`.
    pub fn rate(&self, colony: usize, from_seconds_ago: usize, to_seconds_ago: usize) -> u32 {
        let units = self.taken_until(to_seconds_ago)[colony] - self.taken_until(from_seconds_ago)[colony];
        units / (from_seconds_ago - to_seconds_ago) as u32
    }

    /// The second by which `colony` had taken `units`, if it ever had.
    pub fn second_of_taking(&self, colony: usize, units: u32) -> Option<usize> {
        self.taken.iter().position(|taken| taken[colony] >= units)
    }

    pub fn units_left(&self) -> u64 {
        self.units_left
    }

    pub fn has_run_out(&self) -> bool {
        self.has_run_out
    }

    fn has_begun(&self) -> bool {
        self.taken() != [0; MAX_COLONIES]
    }

    /// The colonies that have taken from it, the busiest first.
    fn takers(&self) -> Vec<usize> {
        let taken = self.taken();
        let mut takers = Vec::from_iter((0..MAX_COLONIES).filter(|&colony| taken[colony] > 0));
        takers.sort_by_key(|&colony| Reverse(taken[colony]));
        takers
    }

    fn add_second(&mut self, named: &NamedHeap, game: &Match, recent: &Recent) {
        let in_this_second = recent.takings().in_last_second(&named.heap);
        let before = self.taken();
        self.taken.push(std::array::from_fn(|colony| before[colony] + in_this_second[colony]));
        if in_this_second != [0; MAX_COLONIES] {
            self.units_left = named.heap.units(game.board());
        }
    }

    fn running_out(&self, named: &NamedHeap, tick: u32) -> Event {
        let takers = self.takers();
        let share_of = |colony: usize| grouped(self.taken()[colony]);
        let mut text = format!("{} runs out: {} took {}", named.title(), COLONY_NAMES[takers[0]], share_of(takers[0]));
        if let Some(&second) = takers.get(1) {
            text += &format!(", {} {}", COLONY_NAMES[second], share_of(second));
        }
        Event { tick, colony: Some(takers[0]), cell: named.centre, kind: EventKind::HeapEmptied, text }
    }
}

/// Call this once a second. There is a harvest for each named heap, in the same order.
pub fn follow(harvests: &mut [Harvest], heaps: &[NamedHeap], game: &Match, recent: &Recent, feed: &mut Feed) {
    let mut has_any_begun = harvests.iter().any(Harvest::has_begun);
    for (harvest, named) in harvests.iter_mut().zip(heaps) {
        let had_begun = harvest.has_begun();
        harvest.add_second(named, game, recent);
        let Some(&busiest) = harvest.takers().first() else { continue };
        let is_points = named.heap.resource == Resource::Points;

        let finds = format!(" finds {}", named.name_for(busiest));
        // Where few read flags, it is a road that makes a heap count, so that is told in place of the find.
        let tells_finds = is_points && !game.settings().has_few_flag_readers();
        if !has_any_begun {
            has_any_begun = true;
            feed.tell(game, busiest, named.centre, EventKind::FirstFind, &finds);
        } else if !had_begun && tells_finds {
            feed.tell(game, busiest, named.centre, EventKind::Find, &finds);
        }

        if is_points && !harvest.has_run_out && harvest.units_left * EMPTY_SHARE < named.units {
            harvest.has_run_out = true;
            feed.offer(game, harvest.running_out(named, game.tick()));
        }
    }
}
