//! Says how the race stands, when nothing else has been told for a while.

use std::cmp::Reverse;

use super::feed::Feed;
use super::harvests::Harvest;
use crate::basics::format::{counted, grouped};
use crate::basics::palette::COLONY_NAMES;
use crate::battle::{Colony, Match};
use crate::map::Resource;
use crate::watch::figures::Curves;
use crate::watch::tracking::event::EventKind;
use crate::watch::tracking::places::NamedHeap;

/// The heap that a colony works hardest is judged over this many seconds.
const HEAP_SECONDS: usize = 10;
/// Until some colony scores so many points a second, the race is one of growth.
const LEAST_PACE: u64 = 5;

pub fn tell(game: &Match, curves: &Curves, heaps: &[NamedHeap], harvests: &[Harvest], feed: &mut Feed) {
    let pace_of = |colony: &Colony| curves.points_a_second(colony.index, game.tick());
    let mut colonies = Vec::from_iter(game.colonies());
    colonies.sort_by_key(|colony| Reverse(pace_of(colony)));
    let fastest = colonies[0];
    if pace_of(fastest) < LEAST_PACE {
        colonies.sort_by_key(|colony| Reverse(colony.workers));
        let mut deed = format!(" has {}", counted(colonies[0].workers, "worker"));
        if let Some(next) = colonies.get(1) {
            deed += &format!(" to {}'s {}", COLONY_NAMES[next.index], grouped(next.workers));
        }
        feed.tell(game, colonies[0].index, colonies[0].nest, EventKind::Standing, &deed);
        return;
    }

    let mut deed = format!(" scores {} a second", counted(pace_of(fastest), "point"));
    if let Some(next) = colonies.get(1) {
        deed += &format!(" to {}'s {}", COLONY_NAMES[next.index], grouped(pace_of(next)));
    }
    let rate_at = |harvest: &Harvest| u64::from(harvest.rate(fastest.index, HEAP_SECONDS, 0));
    let of_points = heaps.iter().zip(harvests).filter(|(named, _)| named.heap.resource == Resource::Points);
    let mut cell = fastest.nest;
    if let Some((named, harvest)) = of_points.max_by_key(|(_, harvest)| rate_at(harvest))
        && rate_at(harvest) * 2 > pace_of(fastest)
    {
        deed += &format!(", mostly from {}", named.name_for(fastest.index));
        cell = named.centre;
    }
    feed.tell(game, fastest.index, cell, EventKind::Standing, &deed);
}
