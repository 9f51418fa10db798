//! Who is best, from any set of records. Their order, and repeats among them, change nothing.

use std::collections::BTreeSet;

use serde::Serialize;

use super::field::{Entrant, Field, Refused};
use super::ratings::{self, tally};
use super::record::Record;
use super::schedule::{self, Fixture};
use crate::basics::statistics::{self, Interval, rounded};
use crate::battle::ColonyResult;

/// The first is said to lead once it is clearly ahead of the others among so many, who are those that a final is for.
pub const CONTENDERS: usize = 5;

#[derive(Debug, PartialEq, Serialize)]
pub struct Standings {
    pub matches: usize,
    pub maps: usize,
    /// Maps that were not played in all their seatings, so that luck of position doesn't cancel.
    pub incomplete_maps: usize,
    pub first_seed: Option<u64>,
    /// The best first.
    pub standings: Vec<Standing>,
    /// Whether the first is not clearly ahead of each of the next four.
    pub too_close_to_call: bool,
    pub head_to_head: Vec<HeadToHead>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub refused: Vec<Refused>,
    #[serde(skip)]
    pub records: Vec<Record>,
}

#[derive(Debug, PartialEq, Serialize)]
pub struct Standing {
    pub brain: String,
    pub matches: usize,
    pub wins: usize,
    pub win_rate: f64,
    pub win_rate_interval: Option<Interval>,
    pub mean_score: f64,
    pub mean_score_interval: Option<Interval>,
    pub rating: f64,
    pub rating_interval: Option<Interval>,
    pub faults: u64,
    /// Matches in which its bot was stopped.
    pub failures: usize,
    /// Left out for a built-in brain.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sandboxed: Option<bool>,
    /// Among the field's entrants.
    #[serde(skip)]
    pub index: usize,
}

/// How often `brain`, the higher in the standings, finished above, level with and below `rival`.
#[derive(Debug, PartialEq, Serialize)]
pub struct HeadToHead {
    pub brain: String,
    pub rival: String,
    pub ahead: usize,
    pub level: usize,
    pub behind: usize,
    pub share_interval: Option<Interval>,
    pub too_close_to_call: bool,
}

/// A brain's wins and results, map by map.
type Played<'a> = Vec<Vec<(bool, &'a ColonyResult)>>;

/// What one brain did against another.
#[derive(Clone, Default)]
struct Meetings {
    /// Behind, level and ahead.
    counts: [usize; 3],
    /// For each map on which they met: its number, the sum of the shares, and how many.
    maps: Vec<(u32, f32, f32)>,
}

impl Standings {
    /// `records` must be of `field`.
    pub fn of(field: &Field, mut records: Vec<Record>) -> Self {
        records.sort_by(|a, b| order(a).cmp(&order(b)));
        records.dedup_by(|a, b| (a.result.seed, &a.seating) == (b.result.seed, &b.seating));
        let maps: Vec<&[Record]> = records.chunk_by(|a, b| a.result.seed == b.result.seed).collect();
        let brains = field.entrants.len();

        let total = tally(brains, &records);
        let without = |map: &&[Record]| {
            let mut rest = tally(brains, *map);
            rest.iter_mut().flatten().zip(total.iter().flatten()).for_each(|(own, all)| *own = all - *own);
            ratings::ratings(&rest)
        };
        let (ratings, without_each): (_, Vec<_>) = (ratings::ratings(&total), maps.iter().map(without).collect());
        let mut standings = Vec::from_iter(field.entrants.iter().enumerate().map(|(brain, entrant)| {
            let variants = Vec::from_iter(without_each.iter().map(|ratings| ratings[brain]));
            let error = ratings::error_by_meetings(&total, &ratings, brain);
            let interval = statistics::jackknife_interval(ratings[brain], &variants, error);
            Standing::of(brain, entrant, &played(brain, &maps), ratings[brain], interval)
        }));
        standings.sort_by(|a, b| b.rating.total_cmp(&a.rating).then(b.mean_score.total_cmp(&a.mean_score)));

        let met = meetings(brains, &maps);
        let pairs =
            standings.iter().enumerate().flat_map(|(place, a)| standings[place + 1..].iter().map(move |b| (a, b)));
        let head_to_head = Vec::from_iter(pairs.map(|(a, b)| HeadToHead::of(a, b, &met[a.index][b.index])));
        let finals = BTreeSet::from_iter(schedule::finals_of(field, &records).unwrap_or_default());
        let is_incomplete = |map: &&&[Record]| {
            let is_played = |seating: &Vec<usize>| map.binary_search_by(|record| record.seating.cmp(seating)).is_ok();
            let seed = map[0].result.seed;
            let on_map = finals.range(Fixture { seed, seating: Vec::new() }..).take_while(|one| one.seed == seed);
            !schedule::seatings(field, seed).iter().chain(on_map.map(|one| &one.seating)).all(is_played)
        };
        let contenders = &head_to_head[..brains.min(CONTENDERS) - 1];
        Self {
            matches: records.len(),
            maps: maps.len(),
            incomplete_maps: maps.iter().filter(is_incomplete).count(),
            first_seed: records.iter().map(|record| record.first_seed).min(),
            standings,
            too_close_to_call: !contenders.iter().all(HeadToHead::is_clearly_won),
            head_to_head,
            refused: field.refused.clone(),
            records,
        }
    }

    /// Of two different places in the standings, from 0: how often the first was ahead, level and behind.
    pub fn between(&self, place: usize, other: usize) -> [usize; 3] {
        let (high, low) = (place.min(other), place.max(other));
        let pair = &self.head_to_head[high * (2 * self.standings.len() - high - 1) / 2 + low - high - 1];
        if place < other { [pair.ahead, pair.level, pair.behind] } else { [pair.behind, pair.level, pair.ahead] }
    }

    /// A close race with high scores, between the best if they have met, that no bot dropped out of.
    pub fn worth_watching(&self) -> Option<&Record> {
        self.records.iter().max_by_key(|record| {
            let colonies = &record.result.colonies;
            let mut scores = Vec::from_iter(colonies.iter().map(|colony| colony.score as f64));
            scores.sort_by(|a, b| b.total_cmp(a));
            let thrill = scores[1] * (scores[1] / scores[0].max(1.0)).powi(4);
            let favourites = self.standings.iter().take(2).filter(|best| record.seat_of(best.index).is_some()).count();
            (colonies.iter().all(|colony| colony.error.is_none()), scores[1] > 0.0, favourites, thrill as u64)
        })
    }
}

fn order(record: &Record) -> (u64, &[usize], &str) {
    (record.result.seed, &record.seating, &record.result.checksum)
}

fn played<'a>(brain: usize, maps: &[&'a [Record]]) -> Played<'a> {
    let own = |record: &'a Record| {
        record.seat_of(brain).map(|seat| (record.result.winner == Some(seat), &record.result.colonies[seat]))
    };
    maps.iter().map(|map| Vec::from_iter(map.iter().filter_map(own))).filter(|matches| !matches.is_empty()).collect()
}

fn meetings(brains: usize, maps: &[&[Record]]) -> Vec<Vec<Meetings>> {
    let mut met = vec![vec![Meetings::default(); brains]; brains];
    for (number, map) in (0..).zip(maps) {
        for (brain, rival, share) in map.iter().flat_map(ratings::meetings) {
            let Meetings { counts, maps } = &mut met[brain][rival];
            counts[(2.0 * share) as usize] += 1;
            match maps.last_mut() {
                Some((last, sum, count)) if *last == number => (*sum, *count) = (*sum + share as f32, *count + 1.0),
                _ => maps.push((number, share as f32, 1.0)),
            }
        }
    }
    met
}

impl Standing {
    fn of(index: usize, entrant: &Entrant, by_map: &Played, rating: f64, rating_interval: Option<Interval>) -> Self {
        let all = || by_map.iter().flatten();
        let measure = |value: fn(&(bool, &ColonyResult)) -> f64| {
            let of_maps = by_map.iter().map(|map| statistics::mean(&Vec::from_iter(map.iter().map(value))));
            (statistics::mean(&Vec::from_iter(all().map(value))), Vec::from_iter(of_maps))
        };
        let ((win_rate, win_rates), (mean_score, scores)) =
            (measure(|&(won, _)| won.into()), measure(|(_, colony)| colony.score as f64));
        Self {
            brain: entrant.label.clone(),
            matches: all().count(),
            wins: all().filter(|(won, _)| *won).count(),
            win_rate: rounded(win_rate),
            win_rate_interval: share_interval(&win_rates, all().count(), win_rate),
            mean_score: rounded(mean_score),
            mean_score_interval: statistics::mean_interval(&scores).map(|ends| ends.map(|end| rounded(end.max(0.0)))),
            rating: rounded(rating),
            rating_interval: rating_interval.map(|ends| ends.map(rounded)),
            faults: all().fold(0, |sum, (_, colony)| colony.faults.saturating_add(sum)),
            failures: all().filter(|(_, colony)| colony.error.is_some()).count(),
            sandboxed: entrant.is_sandboxed(),
            index,
        }
    }
}

/// Maps with more meetings weigh more in `share` than in the interval, which is stretched to hold it if need be.
fn share_interval(by_map: &[f64], meetings: usize, share: f64) -> Option<Interval> {
    let [low, high] = statistics::share_interval(by_map, meetings)?;
    Some([low.min(share), high.max(share)].map(rounded))
}

impl HeadToHead {
    pub fn is_clearly_won(&self) -> bool {
        !self.too_close_to_call && self.ahead > self.behind
    }

    fn of(brain: &Standing, rival: &Standing, Meetings { counts: [behind, level, ahead], maps }: &Meetings) -> Self {
        let shares = Vec::from_iter(maps.iter().map(|&(_, sum, count)| f64::from(sum) / f64::from(count)));
        let meetings = behind + level + ahead;
        let share = (*ahead as f64 + *level as f64 / 2.0) / meetings.max(1) as f64;
        let interval = share_interval(&shares, meetings, share);
        Self {
            brain: brain.brain.clone(),
            rival: rival.brain.clone(),
            ahead: *ahead,
            level: *level,
            behind: *behind,
            share_interval: interval,
            too_close_to_call: interval.is_none_or(|[low, high]| low <= 0.5 && 0.5 <= high),
        }
    }
}
