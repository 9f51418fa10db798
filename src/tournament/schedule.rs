//! Who plays whom on which map.

use std::collections::BTreeSet;
use std::str::FromStr;

use super::field::Field;
use super::record::Record;
use super::{fingerprint, ratings};
use crate::basics::chance::{Chance, Stream, mix};

/// With more seatings than this, a map is played in only some of them.
const MOST_SEATINGS: usize = 60;
/// The fewest that a closed field then plays.
const SAMPLE: usize = 24;
/// In an open field, every pair meets at least once on so many maps. The first so many are the heats.
const CYCLE: u64 = 5;
/// Smaller fields play more of their pairs on each map, and then in every turn of the seats, not just two.
const PAIRS_A_CYCLE: u64 = 300;
const MOST_TURNED_SEATINGS: usize = 140;
const FINALISTS: usize = 5;

/// One match: a map, and for each seat the brain in it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fixture {
    pub seed: u64,
    pub seating: Vec<usize>,
}

/// Part `index` of `count`, from 1.
#[derive(Clone, Copy)]
pub struct Shard {
    index: usize,
    pub count: usize,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> std::result::Result<Self, Self::Err> {
        let numbers = text
            .split_once('/')
            .and_then(|(index, count)| Some((index.trim().parse().ok()?, count.trim().parse().ok()?)));
        let shard = numbers
            .map(|(index, count)| Self { index, count })
            .filter(|shard| (1..=shard.count).contains(&shard.index));
        shard.ok_or("it takes K/N with K from 1 to N, such as 2/4")
    }
}

impl Shard {
    pub const WHOLE: Self = Self { index: 1, count: 1 };

    pub fn of(self, fixtures: Vec<Fixture>) -> impl Iterator<Item = Fixture> {
        fixtures.into_iter().skip(self.index - 1).step_by(self.count)
    }
}

pub struct Schedule<'a> {
    pub field: &'a Field,
    pub first_seed: u64,
    pub seeds: Vec<u64>,
}

impl<'a> Schedule<'a> {
    fn of(field: &'a Field, records: &[Record]) -> Self {
        let first_seed = records.iter().map(|record| record.first_seed).min().unwrap_or_default();
        let seeds = Vec::from_iter(BTreeSet::from_iter(records.iter().map(|record| record.result.seed)));
        Self { field, first_seed, seeds }
    }

    pub fn first_round(&self) -> Vec<Fixture> {
        self.on_every_map(|seed| seatings(self.field, seed))
    }

    /// The part of the first round that picks the finalists. Empty where there is no final.
    pub fn heats(&self) -> Vec<Fixture> {
        let is_heat = |seed: u64| has_final(self.field) && seed.wrapping_sub(self.first_seed) < CYCLE;
        self.on_every_map(|seed| if is_heat(seed) { seatings(self.field, seed) } else { Vec::new() })
    }

    /// Every group of the best few, turned past the seats on every map. `None` until the heats are all played.
    pub fn finals<'r>(&self, played: impl Fn(&Fixture) -> Option<&'r Record>) -> Option<Vec<Fixture>> {
        let heats = self.heats().iter().map(played).collect::<Option<Vec<_>>>()?;
        if heats.is_empty() {
            return Some(Vec::new());
        }
        let Field { entrants, seats, .. } = self.field;
        let ratings = ratings::ratings(&ratings::tally(entrants.len(), heats));
        let mut best = Vec::from_iter(0..entrants.len());
        best.sort_by_key(|&brain| (-ratings[brain].round() as i64, &entrants[brain].label));
        best.truncate(FINALISTS.max(*seats));
        best.sort_by_key(|&brain| &entrants[brain].label);
        let groups = (0_u32..1 << best.len()).filter(|members| members.count_ones() as usize == *seats);
        let groups = groups
            .map(|members| Vec::from_iter((0..best.len()).filter(|at| members >> at & 1 == 1).map(|at| best[at])));
        let finals = Vec::from_iter(groups.flat_map(|group| turns(&group, *seats)));
        Some(self.on_every_map(|seed| {
            let first = seatings(self.field, seed);
            finals.iter().filter(|seating| !first.contains(seating)).cloned().collect()
        }))
    }

    pub fn has_final(&self) -> bool {
        has_final(self.field)
    }

    fn on_every_map(&self, seatings: impl Fn(u64) -> Vec<Vec<usize>>) -> Vec<Fixture> {
        let of_map = |&seed: &u64| seatings(seed).into_iter().map(move |seating| Fixture { seed, seating });
        self.seeds.iter().flat_map(of_map).collect()
    }
}

/// Leaves out what a smaller field had on its schedule, so that late entries give the standings of a fresh start.
pub fn keep_scheduled(field: &Field, records: &mut Vec<Record>) {
    if !is_sampled(field) {
        return;
    }
    records.sort_by_cached_key(Record::fixture);
    if let Some(finals) = finals_of(field, records) {
        let scheduled = BTreeSet::from_iter(Schedule::of(field, records).first_round().into_iter().chain(finals));
        records.retain(|record| scheduled.contains(&record.fixture()));
    }
}

/// As [`Schedule::finals`], on the maps of `records`, which must be sorted by their fixtures.
pub fn finals_of(field: &Field, records: &[Record]) -> Option<Vec<Fixture>> {
    let played = |fixture: &Fixture| Some(&records[records.binary_search_by_key(fixture, Record::fixture).ok()?]);
    Schedule::of(field, records).finals(played)
}

/// Those of the first round on one map.
pub fn seatings(field: &Field, seed: u64) -> Vec<Vec<usize>> {
    let (brains, seats) = (field.entrants.len(), field.seats);
    match is_sampled(field) {
        false => all_seatings(brains, seats),
        true if field.is_open => drawn_seatings(field, seed),
        true => ring_seatings(brains, seats, seed),
    }
}

fn is_sampled(field: &Field) -> bool {
    (0..field.seats).map(|seat| field.entrants.len().saturating_sub(seat)).fold(1, usize::saturating_mul)
        > MOST_SEATINGS
}

fn has_final(field: &Field) -> bool {
    field.is_open && is_sampled(field)
}

fn all_seatings(brains: usize, seats: usize) -> Vec<Vec<usize>> {
    let extend = |seating: Vec<usize>| {
        let free: Vec<_> = (0..brains).filter(|brain| !seating.contains(brain)).collect();
        free.into_iter().map(move |brain| [&seating[..], &[brain]].concat())
    };
    (0..seats).fold(vec![Vec::new()], |seatings, _| seatings.into_iter().flat_map(extend).collect())
}

fn ring_seatings(brains: usize, seats: usize, seed: u64) -> Vec<Vec<usize>> {
    let mut chance = Chance::new(seed, Stream::Seating);
    let (mut ring, mut seatings) = (Vec::from_iter(0..brains), Vec::new());
    while seatings.len() < SAMPLE {
        chance.shuffle(&mut ring);
        let turns = turns(&ring, seats);
        if !turns.iter().any(|seating| seatings.contains(seating)) {
            seatings.extend(turns);
        }
    }
    seatings
}

/// Turning a ring of brains past the seats puts each brain in each seat once.
fn turns(ring: &[usize], seats: usize) -> Vec<Vec<usize>> {
    (0..ring.len()).map(|turn| ring.iter().cycle().skip(turn).take(seats).copied().collect()).collect()
}

/// A match for each pair whose turn it is, filled up by lot. Every lot goes by the labels and the map alone, so a
/// late entry can only bring in matches of its own.
fn drawn_seatings(field: &Field, seed: u64) -> Vec<Vec<usize>> {
    let keys = Vec::from_iter(field.entrants.iter().map(|entrant| fingerprint::number(&entrant.label)));
    let pairs = Vec::from_iter((0..keys.len()).flat_map(|a| (0..a).map(move |b| (a, b))));
    let turns_a_cycle = (PAIRS_A_CYCLE / pairs.len() as u64).max(1);
    let copies = if pairs.len() * field.seats <= MOST_TURNED_SEATINGS { field.seats } else { 2 };
    let is_due = |&(a, b): &(usize, usize)| (mix(keys[a] ^ keys[b]) % CYCLE + seed % CYCLE) % CYCLE < turns_a_cycle;
    let seatings = pairs.into_iter().filter(is_due).flat_map(|(a, b)| {
        let (lots, mut seating) =
            (Chance::new(seed, Stream::Seating).fork(keys[a] ^ keys[b]), Vec::from_iter(0..keys.len()));
        seating.sort_by_key(|&brain| (brain != a && brain != b, lots.lot(keys[brain])));
        seating.truncate(field.seats);
        seating.sort_by_key(|&brain| lots.fork(0).lot(keys[brain]));
        turns(&seating, field.seats).into_iter().take(copies)
    });
    BTreeSet::from_iter(seatings).into_iter().collect()
}
