//! Who plays whom on which map: a first round, and in a large open field a final between the best of its heats.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::field::Field;
use super::fixture::{Fixture, Seating};
use super::ratings;
use super::record::Record;
use super::seatings::{self, MAPS_A_CYCLE};

const FINALISTS: usize = 5;

pub struct Schedule<'a> {
    pub field: &'a Field,
    pub first_seed: u64,
    pub seeds: Vec<u64>,
}

impl<'a> Schedule<'a> {
    /// The schedule for the maps on which `records` were played.
    fn of(field: &'a Field, records: &[Record]) -> Self {
        let first_seed = records.iter().map(|record| record.first_seed).min().unwrap_or_default();
        let seeds = BTreeSet::from_iter(records.iter().map(|record| record.result.seed));
        Self { field, first_seed, seeds: seeds.into_iter().collect() }
    }

    pub fn has_final(&self) -> bool {
        self.field.is_open && seatings::is_sampled(self.field)
    }

    pub fn first_round(&self) -> Vec<Fixture> {
        self.seeds.iter().flat_map(|&seed| self.first_round_on(seed)).collect()
    }

    /// The matches that pick the finalists: those of the first cycle of maps, in which every pair meets.
    pub fn heats(&self) -> Vec<Fixture> {
        if !self.has_final() {
            return Vec::new();
        }
        let first_cycle = self.seeds.iter().filter(|seed| seed.wrapping_sub(self.first_seed) < MAPS_A_CYCLE);
        first_cycle.flat_map(|&seed| self.first_round_on(seed)).collect()
    }

    /// The matches between the finalists that the first round lacks. Gives `None` until all heats are played.
    pub fn finals<'r>(&self, record_of: impl Fn(&Fixture) -> Option<&'r Record>) -> Option<Vec<Fixture>> {
        let mut final_seatings = Vec::new();
        for group in groups_of(&self.finalists(record_of)?, self.field.seats) {
            final_seatings.extend(seatings::turns(&group, self.field.seats));
        }

        if final_seatings.is_empty() {
            return Some(Vec::new());
        }

        let mut finals = Vec::new();
        for &seed in &self.seeds {
            let in_first_round = seatings::on_map(self.field, seed);
            for seating in &final_seatings {
                if !in_first_round.contains(seating) {
                    finals.push(Fixture { seed, seating: seating.clone() });
                }
            }
        }
        Some(finals)
    }

    fn first_round_on(&self, seed: u64) -> impl Iterator<Item = Fixture> {
        seatings::on_map(self.field, seed).into_iter().map(move |seating| Fixture { seed, seating })
    }

    /// The brains that are rated highest in the heats, in the order of their labels. Gives `None` until all heats are
    /// played, and nobody if there is no final.
    fn finalists<'r>(&self, record_of: impl Fn(&Fixture) -> Option<&'r Record>) -> Option<Vec<usize>> {
        let heats: Vec<&Record> = self.heats().iter().map(record_of).collect::<Option<_>>()?;
        if heats.is_empty() {
            return Some(Vec::new());
        }
        let entrants = &self.field.entrants;
        let ratings = ratings::ratings(&ratings::tally(entrants.len(), heats));
        let mut brains = Vec::from_iter(0..entrants.len());
        brains.sort_by_key(|&brain| (Reverse(ratings[brain].round() as i64), &entrants[brain].label));
        brains.truncate(FINALISTS.max(self.field.seats));
        brains.sort_by_key(|&brain| &entrants[brain].label);
        Some(brains)
    }
}

/// Every way to choose `size` of `brains`.
fn groups_of(brains: &[usize], size: usize) -> Vec<Seating> {
    let mut groups = Vec::new();
    // Each number stands for a choice, with a bit for each brain.
    for choice in 0_u32..(1 << brains.len()) {
        if choice.count_ones() as usize == size {
            let chosen_places = (0..brains.len()).filter(|place| choice & (1 << place) != 0);
            groups.push(chosen_places.map(|place| brains[place]).collect());
        }
    }
    groups
}

/// Leaves out what only a smaller field had on its schedule, so that late entries give the standings of a fresh start.
pub fn keep_scheduled(field: &Field, records: &mut Vec<Record>) {
    if !seatings::is_sampled(field) {
        return;
    }
    records.sort_by_cached_key(Record::fixture);
    let Some(finals) = finals_of(field, records) else { return };
    let mut scheduled = BTreeSet::from_iter(Schedule::of(field, records).first_round());
    scheduled.extend(finals);
    records.retain(|record| scheduled.contains(&record.fixture()));
}

/// The [`Schedule::finals`] on the maps of `records`, which must be sorted by their fixtures.
pub fn finals_of(field: &Field, records: &[Record]) -> Option<Vec<Fixture>> {
    Schedule::of(field, records).finals(|fixture| record_of(fixture, records))
}

/// Those who play the final, as far as that is known. `records` must be sorted by their fixtures.
pub fn finalists_of(field: &Field, records: &[Record]) -> Vec<usize> {
    Schedule::of(field, records).finalists(|fixture| record_of(fixture, records)).unwrap_or_default()
}

fn record_of<'r>(fixture: &Fixture, sorted: &'r [Record]) -> Option<&'r Record> {
    let place = sorted.binary_search_by_key(fixture, Record::fixture).ok()?;
    Some(&sorted[place])
}
