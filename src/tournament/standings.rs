//! Who is best, from any set of records. Their order, and repeats among them, change nothing.

use serde::Serialize;

use super::plan::seatings_per_map;
use super::ratings::{self, Tally};
use super::results::Record;
use crate::battle::ColonyResult;
use crate::statistics::{self, Interval, rounded};

#[derive(Debug, PartialEq, Serialize)]
pub struct Standings {
    pub matches: usize,
    pub maps: usize,
    /// Maps that were not played in all their seatings, so that luck of position doesn't cancel.
    pub incomplete_maps: usize,
    pub first_seed: Option<u64>,
    /// The best first.
    pub standings: Vec<Standing>,
    /// Whether the first two can't be told apart.
    pub too_close_to_call: bool,
    pub head_to_head: Vec<HeadToHead>,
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

impl Standings {
    pub fn of(brains: &[String], mut records: Vec<Record>) -> Self {
        records.sort_by_cached_key(|record| (record.fixture(), record.result.checksum.clone()));
        records.dedup_by_key(|record| record.fixture());
        let maps: Vec<&[Record]> = records.chunk_by(|a, b| a.result.seed == b.result.seed).collect();

        let total = tally(brains.len(), &records);
        let without = |map: &&[Record]| {
            let mut rest = tally(brains.len(), map);
            rest.iter_mut().flatten().zip(total.iter().flatten()).for_each(|(own, all)| *own = all - *own);
            ratings::ratings(&rest)
        };
        let (ratings, without_each): (_, Vec<_>) = (ratings::ratings(&total), maps.iter().map(without).collect());
        let mut ranked: Vec<(usize, Standing)> = (0..brains.len())
            .map(|brain| {
                let mut variants: Vec<f64> = without_each.iter().map(|ratings| ratings[brain]).collect();
                if maps.len() > 1 {
                    variants.extend(ratings::after_a_map_won_or_lost(&total, brain, maps.len()));
                }
                (brain, Standing::of(brain, &brains[brain], &maps, ratings[brain], &variants))
            })
            .collect();
        ranked.sort_by(|(_, a), (_, b)| b.rating.total_cmp(&a.rating).then(b.mean_score.total_cmp(&a.mean_score)));

        let pairs = ranked
            .iter()
            .enumerate()
            .flat_map(|(place, (a, _))| ranked[place + 1..].iter().map(move |(b, _)| (*a, *b)));
        let head_to_head: Vec<_> = pairs.map(|(a, b)| HeadToHead::of([a, b], brains, &maps)).collect();
        Self {
            matches: records.len(),
            maps: maps.len(),
            incomplete_maps: maps
                .iter()
                .filter(|map| map.len() < seatings_per_map(brains.len(), map[0].seating.len()))
                .count(),
            first_seed: records.iter().map(|record| record.first_seed).min(),
            standings: ranked.into_iter().map(|(_, standing)| standing).collect(),
            too_close_to_call: head_to_head.first().is_none_or(|top| top.too_close_to_call || top.ahead <= top.behind),
            head_to_head,
            records,
        }
    }
}

impl Standing {
    fn of(brain: usize, label: &str, maps: &[&[Record]], rating: f64, rating_variants: &[f64]) -> Self {
        let played = |map: &&[Record]| -> Vec<(f64, ColonyResult)> {
            let own = |record: &Record| {
                seat_of(record, brain)
                    .map(|seat| (f64::from(record.result.winner == Some(seat)), record.result.colonies[seat].clone()))
            };
            map.iter().filter_map(own).collect()
        };
        let by_map: Vec<_> = maps.iter().map(played).filter(|matches| !matches.is_empty()).collect();
        let measure = |value: fn(&(f64, ColonyResult)) -> f64| {
            let mean_of = |matches: &mut dyn Iterator<Item = &(f64, ColonyResult)>| {
                statistics::mean(&matches.map(value).collect::<Vec<_>>())
            };
            (
                mean_of(&mut by_map.iter().flatten()),
                by_map.iter().map(|map| mean_of(&mut map.iter())).collect::<Vec<_>>(),
            )
        };
        let ((win_rate, win_rates), (mean_score, scores)) =
            (measure(|(won, _)| *won), measure(|(_, colony)| colony.score as f64));
        let all = || by_map.iter().flatten();
        Self {
            brain: label.to_owned(),
            matches: all().count(),
            wins: all().filter(|(won, _)| *won > 0.0).count(),
            win_rate: rounded(win_rate),
            win_rate_interval: statistics::share_interval(&win_rates).map(|ends| ends.map(rounded)),
            mean_score: rounded(mean_score),
            mean_score_interval: statistics::mean_interval(&scores).map(|ends| ends.map(|end| rounded(end.max(0.0)))),
            rating: rounded(rating),
            rating_interval: statistics::jackknife_interval(rating, rating_variants).map(|ends| ends.map(rounded)),
            faults: all().fold(0, |sum, (_, colony)| colony.faults.saturating_add(sum)),
            failures: all().filter(|(_, colony)| colony.error.is_some()).count(),
        }
    }
}

impl HeadToHead {
    fn of(pair: [usize; 2], brains: &[String], maps: &[&[Record]]) -> Self {
        let meetings = |map: &&[Record]| -> Vec<f64> {
            map.iter()
                .filter_map(|record| Some(share(record, seat_of(record, pair[0])?, seat_of(record, pair[1])?)))
                .collect()
        };
        let by_map: Vec<_> = maps.iter().map(meetings).filter(|shares| !shares.is_empty()).collect();
        let interval =
            statistics::share_interval(&by_map.iter().map(|shares| statistics::mean(shares)).collect::<Vec<_>>());
        let count = |wanted: f64| by_map.iter().flatten().filter(|&&share| share == wanted).count();
        Self {
            brain: brains[pair[0]].clone(),
            rival: brains[pair[1]].clone(),
            ahead: count(1.0),
            level: count(0.5),
            behind: count(0.0),
            share_interval: interval.map(|ends| ends.map(rounded)),
            too_close_to_call: interval.is_none_or(|[low, high]| low <= 0.5 && 0.5 <= high),
        }
    }
}

fn seat_of(record: &Record, brain: usize) -> Option<usize> {
    record.seating.iter().position(|&seated| seated == brain)
}

/// 1 if seat `a` finished above seat `b`, ½ if level, and 0 if below.
fn share(record: &Record, a: usize, b: usize) -> f64 {
    let [a, b] = [a, b].map(|seat| record.result.colonies[seat].standing());
    f64::from(a.cmp(&b) as i8 + 1) / 2.0
}

fn tally(brains: usize, records: &[Record]) -> Tally {
    let mut ahead = vec![vec![0.0; brains]; brains];
    for record in records {
        for (seat, &brain) in record.seating.iter().enumerate() {
            for (other, &rival) in record.seating.iter().enumerate().filter(|&(other, _)| other != seat) {
                ahead[brain][rival] += share(record, seat, other);
            }
        }
    }
    ahead
}
