//! Who sits where on one map of the first round.
//!
//! A small field plays every possible seating. A larger one plays a sample: turns of a shuffled ring if it is closed,
//! and a match for each pair whose turn it is if it is open to late entries.

use std::collections::BTreeSet;

use super::field::Field;
use super::fingerprint;
use super::fixture::Seating;
use crate::basics::chance::{Chance, Stream, mix};

/// In an open field, every pair meets at least once in a cycle of so many maps.
pub const MAPS_A_CYCLE: u64 = 5;
/// A field with more possible seatings than this plays only a sample of them.
const MOST_SEATINGS: usize = 60;
/// A closed field's sample has at least so many seatings.
const FEWEST_RING_SEATINGS: usize = 24;
/// The pairs of a small open field meet several times in a cycle, as long as that makes no more meetings than this.
const MEETINGS_A_CYCLE: u64 = 300;
/// An open field plays each match in every turn of the seats if that makes no more seatings than this, and else in two.
const MOST_TURNED_SEATINGS: usize = 140;

pub fn on_map(field: &Field, seed: u64) -> Vec<Seating> {
    let brains = field.entrants.len();
    if !is_sampled(field) {
        all_seatings(brains, field.seats)
    } else if field.is_open {
        pair_seatings(field, seed)
    } else {
        ring_seatings(brains, field.seats, seed)
    }
}

/// Whether the field has too many possible seatings to play them all.
pub fn is_sampled(field: &Field) -> bool {
    let mut possible_seatings: usize = 1;
    for seat in 0..field.seats {
        let unseated_brains = field.entrants.len().saturating_sub(seat);
        possible_seatings = possible_seatings.saturating_mul(unseated_brains);
    }
    possible_seatings > MOST_SEATINGS
}

/// Turns a ring of brains past the seats, which puts each brain in each seat once.
pub fn turns(ring: &[usize], seats: usize) -> Vec<Seating> {
    let seating_after = |turn| ring.iter().copied().cycle().skip(turn).take(seats).collect();
    (0..ring.len()).map(seating_after).collect()
}

fn all_seatings(brains: usize, seats: usize) -> Vec<Seating> {
    let mut seatings = vec![Seating::new()];
    for _ in 0..seats {
        let mut with_one_more = Vec::new();
        for seating in &seatings {
            for brain in (0..brains).filter(|brain| !seating.contains(brain)) {
                with_one_more.push([seating.as_slice(), &[brain]].concat());
            }
        }
        seatings = with_one_more;
    }
    seatings
}

fn ring_seatings(brains: usize, seats: usize, seed: u64) -> Vec<Seating> {
    let mut chance = Chance::new(seed, Stream::Seating);
    let mut ring = Vec::from_iter(0..brains);
    let mut seatings = Vec::new();
    while seatings.len() < FEWEST_RING_SEATINGS {
        chance.shuffle(&mut ring);
        let turned = turns(&ring, seats);
        let repeats_a_seating = turned.iter().any(|seating| seatings.contains(seating));
        if !repeats_a_seating {
            seatings.extend(turned);
        }
    }
    seatings
}

/// A match for each pair whose turn it is. Every lot depends on the labels and the map alone, so a late entry can only
/// bring in matches of its own.
fn pair_seatings(field: &Field, seed: u64) -> Vec<Seating> {
    let keys = Vec::from_iter(field.entrants.iter().map(|entrant| fingerprint::number(&entrant.label)));
    let pairs = keys.len() * (keys.len() - 1) / 2;
    let meetings_of_a_pair = (MEETINGS_A_CYCLE / pairs as u64).max(1);
    let turns_played = if pairs * field.seats <= MOST_TURNED_SEATINGS { field.seats } else { 2 };

    let mut seatings = BTreeSet::new();
    for first in 0..keys.len() {
        for second in 0..first {
            let pair_key = keys[first] ^ keys[second];
            if place_in_cycle(pair_key, seed) < meetings_of_a_pair {
                let lots = Chance::new(seed, Stream::Seating).fork(pair_key);
                let seating = seat_pair([first, second], &keys, lots, field.seats);
                seatings.extend(turns(&seating, field.seats).into_iter().take(turns_played));
            }
        }
    }
    seatings.into_iter().collect()
}

/// Each pair begins its cycle on a map of its own, which spreads the meetings over the maps.
fn place_in_cycle(pair_key: u64, seed: u64) -> u64 {
    (mix(pair_key) % MAPS_A_CYCLE + seed % MAPS_A_CYCLE) % MAPS_A_CYCLE
}

/// Fills the seats that the pair leaves by lot, and then draws who sits where.
fn seat_pair(pair: [usize; 2], keys: &[u64], lots: Chance, seats: usize) -> Seating {
    let mut seating = Vec::from_iter(0..keys.len());
    // As `false` sorts first, the pair comes before all the others.
    seating.sort_by_key(|&brain| (!pair.contains(&brain), lots.lot(keys[brain])));
    seating.truncate(seats);
    let lots_for_seats = lots.fork(0);
    seating.sort_by_key(|&brain| lots_for_seats.lot(keys[brain]));
    seating
}
