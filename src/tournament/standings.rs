//! Who is best, from any set of records. Their order, and repeats among them, change nothing.

use std::collections::BTreeSet;

use serde::Serialize;

use super::field::{Entrant, Field, Refused, StatedSettings};
use super::fixture::{Fixture, Seating};
use super::head_to_head::{HeadToHead, Outcomes, Rivalry, share_interval};
use super::record::Record;
use super::{names, ratings, schedule, seatings, wording};
use crate::basics::statistics::{self, Interval, mean, rounded};
use crate::battle::ColonyResult;

/// The first brain is said to lead once it is clearly ahead of the rest of the best so many, who would meet in a final.
pub const CONTENDERS: usize = 5;

#[derive(Debug, PartialEq, Serialize)]
pub struct Standings {
    pub matches: usize,
    pub maps: usize,
    /// Maps that were not played in all their seatings, so that luck of position doesn't cancel.
    pub incomplete_maps: usize,
    pub first_seed: Option<u64>,
    /// The best brain comes first.
    pub standings: Vec<Standing>,
    /// Whether the first is not clearly ahead of each of the next four.
    pub too_close_to_call: bool,
    /// The first brain is paired with each one below it, then the second is, and so on.
    pub head_to_head: Vec<HeadToHead>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub refused: Vec<Refused>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub skipped: Vec<Refused>,
    #[serde(skip)]
    pub settings: Option<StatedSettings>,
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
    /// A built-in brain has no such key.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sandboxed: Option<bool>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub finalist: bool,
    /// The label as people are shown it.
    #[serde(skip)]
    pub name: String,
    /// The brain's place among the field's entrants.
    #[serde(skip)]
    pub index: usize,
}

/// Whose standing it is.
struct Contestant<'a> {
    index: usize,
    entrant: &'a Entrant,
    name: &'a str,
    is_finalist: bool,
}

/// How a brain did in one match.
struct Appearance<'a> {
    has_won: bool,
    colony: &'a ColonyResult,
}

struct Rating {
    points: f64,
    interval: Option<Interval>,
}

impl Standings {
    /// `records` must be of `field`.
    pub fn of(field: &Field, mut records: Vec<Record>) -> Self {
        records.sort_by(|a, b| sort_key(a).cmp(&sort_key(b)));
        records.dedup_by(|a, b| a.result.seed == b.result.seed && a.seating == b.seating);
        let maps: Vec<&[Record]> = records.chunk_by(|a, b| a.result.seed == b.result.seed).collect();
        let brains = field.entrants.len();

        let names = names::shown_names(&Vec::from_iter(field.labels()));
        let finalists = schedule::finalists_of(field, &records);
        let mut standings = Vec::new();
        for (brain, rating) in rate(brains, &records, &maps).into_iter().enumerate() {
            let contestant = Contestant {
                index: brain,
                entrant: &field.entrants[brain],
                name: &names[brain],
                is_finalist: finalists.contains(&brain),
            };
            standings.push(Standing::of(&contestant, &appearances_by_map(brain, &maps), rating));
        }
        standings.sort_by(|a, b| b.rating.total_cmp(&a.rating).then(b.mean_score.total_cmp(&a.mean_score)));

        let head_to_head = pair_up(&standings, &maps);
        let first_against_contenders = &head_to_head[..brains.min(CONTENDERS) - 1];
        let finals = BTreeSet::from_iter(schedule::finals_of(field, &records).unwrap_or_default());
        Self {
            matches: records.len(),
            maps: maps.len(),
            incomplete_maps: maps.iter().filter(|map| !is_complete(map, field, &finals)).count(),
            first_seed: records.iter().map(|record| record.first_seed).min(),
            standings,
            too_close_to_call: !first_against_contenders.iter().all(HeadToHead::is_clearly_won),
            head_to_head,
            refused: field.refused.clone(),
            skipped: field.skipped.clone(),
            settings: field.settings.clone(),
            records,
        }
    }

    /// How the brain at `place` in the standings did against the one at another place. Places are counted from 0.
    pub fn between(&self, place: usize, other: usize) -> Outcomes {
        if other < place {
            return self.between(other, place).of_the_rival();
        }
        let places_below = |place: usize| self.standings.len() - place - 1;
        let pairs_of_higher_places: usize = (0..place).map(places_below).sum();
        self.head_to_head[pairs_of_higher_places + other - place - 1].outcomes()
    }

    /// The name under which the brain with this label is shown.
    pub fn name_of(&self, label: &str) -> String {
        match self.standings.iter().find(|standing| standing.brain == label) {
            Some(standing) => standing.name.clone(),
            None => wording::label(label),
        }
    }
}

/// The checksum decides which of two results for one match is kept, so that their order in a file does not.
fn sort_key(record: &Record) -> (u64, &[usize], &str) {
    (record.result.seed, &record.seating, &record.result.checksum)
}

/// Rates every brain. The intervals come from rating them again with each map left out in turn.
fn rate(brains: usize, records: &[Record], maps: &[&[Record]]) -> Vec<Rating> {
    let tally = ratings::tally(brains, records);
    let points = ratings::ratings(&tally);
    let without_each_map =
        Vec::from_iter(maps.iter().map(|map| ratings::ratings(&ratings::tally_without(&tally, map))));
    let rating_of = |brain: usize| {
        let variants = Vec::from_iter(without_each_map.iter().map(|points| points[brain]));
        let error = ratings::error_by_meetings(&tally, &points, brain);
        Rating { points: points[brain], interval: statistics::jackknife_interval(points[brain], &variants, error) }
    };
    (0..brains).map(rating_of).collect()
}

fn pair_up(standings: &[Standing], maps: &[&[Record]]) -> Vec<HeadToHead> {
    let rivalries = Rivalry::of_all(standings.len(), maps);
    let mut pairs = Vec::new();
    for (place, higher) in standings.iter().enumerate() {
        for lower in &standings[place + 1..] {
            pairs.push(HeadToHead::of(&higher.brain, &lower.brain, &rivalries[higher.index][lower.index]));
        }
    }
    pairs
}

/// Whether the sorted records of one map have all its matches, in the first round and in the final.
fn is_complete(map: &[Record], field: &Field, finals: &BTreeSet<Fixture>) -> bool {
    let seed = map[0].result.seed;
    let is_played = |seating: &Seating| map.binary_search_by(|record| record.seating.cmp(seating)).is_ok();
    // The empty seating sorts before all the others on its map.
    let start_of_map = Fixture { seed, seating: Seating::new() };
    let mut finals_on_map = finals.range(start_of_map..).take_while(|fixture| fixture.seed == seed);
    seatings::on_map(field, seed).iter().all(is_played) && finals_on_map.all(|fixture| is_played(&fixture.seating))
}

/// The maps on which the brain didn't play are left out.
fn appearances_by_map<'a>(brain: usize, maps: &[&'a [Record]]) -> Vec<Vec<Appearance<'a>>> {
    let appearance_in = |record: &'a Record| {
        let seat = record.seat_of(brain)?;
        Some(Appearance { has_won: record.result.winner == Some(seat), colony: &record.result.colonies[seat] })
    };
    let by_map = maps.iter().map(|map| Vec::from_iter(map.iter().filter_map(appearance_in)));
    by_map.filter(|appearances| !appearances.is_empty()).collect()
}

impl Standing {
    fn of(contestant: &Contestant, by_map: &[Vec<Appearance>], rating: Rating) -> Self {
        let appearances = || by_map.iter().flatten();
        let matches = appearances().count();
        let win_rate = Means::of(by_map, |appearance| f64::from(appearance.has_won));
        let score = Means::of(by_map, |appearance| appearance.colony.score as f64);
        let score_interval = statistics::mean_interval(&score.by_map);
        Self {
            brain: contestant.entrant.label.clone(),
            matches,
            wins: appearances().filter(|appearance| appearance.has_won).count(),
            win_rate: rounded(win_rate.overall),
            win_rate_interval: share_interval(&win_rate.by_map, matches, win_rate.overall),
            mean_score: rounded(score.overall),
            mean_score_interval: score_interval.map(|ends| ends.map(|end| rounded(end.max(0.0)))),
            rating: rounded(rating.points),
            rating_interval: rating.interval.map(|ends| ends.map(rounded)),
            faults: appearances().map(|appearance| appearance.colony.faults).fold(0, u64::saturating_add),
            failures: appearances().filter(|appearance| appearance.colony.error.is_some()).count(),
            sandboxed: contestant.entrant.is_sandboxed(),
            finalist: contestant.is_finalist,
            name: contestant.name.to_owned(),
            index: contestant.index,
        }
    }

    pub fn is_outside_the_sandbox(&self) -> bool {
        self.sandboxed == Some(false)
    }
}

/// The mean of one figure over all of a brain's matches, and over those on each map.
struct Means {
    overall: f64,
    by_map: Vec<f64>,
}

impl Means {
    fn of(by_map: &[Vec<Appearance>], figure: fn(&Appearance) -> f64) -> Self {
        let figures_by_map = Vec::from_iter(by_map.iter().map(|map| Vec::from_iter(map.iter().map(figure))));
        Self { overall: mean(&figures_by_map.concat()), by_map: figures_by_map.iter().map(|map| mean(map)).collect() }
    }
}
