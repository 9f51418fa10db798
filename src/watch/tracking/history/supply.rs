//! Tells when a colony opens a road to a heap of points, and when a rival cuts one.

use super::feed::Feed;
use super::harvests::Harvest;
use crate::basics::format::grouped;
use crate::basics::grid::Cell;
use crate::basics::limits::{MAX_COLONIES, TICKS_PER_SECOND};
use crate::basics::palette::COLONY_NAMES;
use crate::battle::{Caste, Colony, Match, Order};
use crate::map::Resource;
use crate::watch::tracking::event::EventKind;
use crate::watch::tracking::places::NamedHeap;
use crate::watch::tracking::recent::{IncidentKind, Recent};
use crate::watch::tracking::roads::{HEAP_CELLS, Road, Stage};

const LEAST_OPENING_SECONDS: u32 = 3;
/// What a road yields now is taken over the last few seconds, and compared with the seconds before those.
const NOW_SECONDS: usize = 5;
const BEFORE_SECONDS: usize = 8;
/// A road that yields fewer points a second than this is not missed.
const LEAST_RATE: u32 = 20;
/// A fall in the yield counts as a cut only after so many workers have lately died on the road.
const LEAST_DEATHS: usize = 15;
const DEATH_TICKS: u32 = 10 * TICKS_PER_SECOND;
/// After one cut has been told, no other of that colony's is told for this long.
const REST_TICKS: u32 = 15 * TICKS_PER_SECOND;

/// Follows the roads of one colony.
#[derive(Clone, Default)]
pub struct SupplyFollower {
    /// The heaps, by their centres, to which it has opened a road.
    reached: Vec<Cell>,
    rests_until: u32,
}

/// The rival that has killed most of a colony's workers on a road, and where it last did.
struct Ambush {
    by: usize,
    cell: Cell,
}

impl SupplyFollower {
    /// Call this after every tick.
    pub fn follow_openings(
        &mut self,
        game: &Match,
        recent: &Recent,
        colony: usize,
        heaps: &[NamedHeap],
        feed: &mut Feed,
    ) {
        let has_just_opened =
            |road: &&Road| road.colony == colony && road.stage == Stage::Open && road.since == game.tick();
        for road in recent.roads().iter().filter(has_just_opened) {
            let near = heaps.iter().filter(|named| named.reaches_within(HEAP_CELLS, road.end));
            let Some(named) = near.min_by_key(|named| named.centre.distance_squared(road.end)) else { continue };
            if named.heap.resource == Resource::Points && !self.reached.contains(&named.centre) {
                self.reached.push(named.centre);
                tell_opening(game, road, named, feed);
            }
        }
    }

    /// Call this once a second, for each named heap.
    pub fn follow_yield(
        &mut self,
        game: &Match,
        recent: &Recent,
        colony: &Colony,
        (named, harvest): (&NamedHeap, &Harvest),
        feed: &mut Feed,
    ) {
        let before = harvest.rate(colony.index, NOW_SECONDS + BEFORE_SECONDS, NOW_SECONDS);
        let now = harvest.rate(colony.index, NOW_SECONDS, 0);
        let has_halved = before >= LEAST_RATE && now * 2 <= before;
        // The yield also falls when a heap runs low, or when the queen wants something else.
        let is_worth_working = named.heap.resource == Resource::Points && harvest.units_left() * 4 > named.units;
        let is_wanted = matches!(colony.order, Order::Gather | Order::Points);
        if !has_halved || !is_worth_working || !is_wanted || game.tick() < self.rests_until {
            return;
        }
        let Some(ambush) = ambush_on_road(game, recent, colony, named) else { return };
        self.rests_until = game.tick() + REST_TICKS;
        let victim = COLONY_NAMES[colony.index];
        let cost = grouped(before - now);
        let deed = format!(" cuts {victim}'s road to {}, which costs {victim} {cost} points a second", named.name);
        feed.tell(game, ambush.by, ambush.cell, EventKind::RoadCut, &deed);
    }
}

fn tell_opening(game: &Match, road: &Road, named: &NamedHeap, feed: &mut Feed) {
    let seconds = (road.since - road.flagged).div_ceil(TICKS_PER_SECOND);
    // Workers who are there so soon after the flag have come by a road that was open before.
    if seconds < LEAST_OPENING_SECONDS {
        return;
    }
    let is_reported = game.settings().reports_sightings() && game.colony(road.colony).player_queen.is_none();
    let cause = if is_reported { "a commander reported it" } else { "its queen flagged it" };
    let deed = format!(" opens a road to {}, {seconds}\u{a0}s after {cause}", named.name_for(road.colony));
    feed.tell(game, road.colony, road.end, EventKind::RoadOpened, &deed);
}

fn ambush_on_road(game: &Match, recent: &Recent, colony: &Colony, named: &NamedHeap) -> Option<Ambush> {
    let mut deaths_by_killer: [Vec<Cell>; MAX_COLONIES] = Default::default();
    for incident in recent.incidents().take_while(|incident| incident.tick + DEATH_TICKS > game.tick()) {
        if let IncidentKind::Death { caste: Caste::Worker, killer, .. } = incident.kind
            && incident.colony == colony.index
            && (is_on_the_way(incident.cell, colony.nest, named.centre) || named.reaches_within(0, incident.cell))
        {
            deaths_by_killer[killer].push(incident.cell);
        }
    }
    let (by, deaths) = deaths_by_killer.iter().enumerate().max_by_key(|(_, deaths)| deaths.len())?;
    if deaths.len() < LEAST_DEATHS {
        return None;
    }
    Some(Ambush { by, cell: deaths[0] })
}

/// Whether going by `cell` makes the way at most a quarter longer. A road bends round rock, so it is no straight line.
fn is_on_the_way(cell: Cell, from: Cell, to: Cell) -> bool {
    let distance = |one: Cell, other: Cell| one.distance_squared(other).isqrt();
    (distance(from, cell) + distance(cell, to)) * 4 <= distance(from, to) * 5
}
