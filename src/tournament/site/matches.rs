//! An entrant's matches, grouped by map.

use maud::{Markup, html};

use super::markup::Site;
use crate::basics::statistics::mean;
use crate::battle::ColonyResult;
use crate::tournament::record::{Details, Record};
use crate::tournament::wording::points;

/// A page lists whole maps until it has so many matches.
const MOST_MATCHES: usize = 2000;

/// One colony's part in a match.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub record: &'a Record,
    pub seat: usize,
}

impl<'a> Part<'a> {
    pub fn all_of(brain: usize, records: &'a [Record]) -> Vec<Self> {
        records.iter().filter_map(|record| Some(Self { record, seat: record.seat_of(brain)? })).collect()
    }

    pub fn colony(self) -> &'a ColonyResult {
        &self.record.result.colonies[self.seat]
    }

    pub fn details(self) -> Option<&'a Details> {
        self.record.details.get(self.seat)
    }

    pub fn has_won(self) -> bool {
        self.record.result.winner == Some(self.seat)
    }

    /// The best of the other colonies in the match.
    pub fn best_rival(self) -> Self {
        let others = (0..self.record.seating.len()).filter(|&seat| seat != self.seat);
        let rivals = others.map(|seat| Self { seat, ..self });
        rivals.max_by_key(|rival| rival.colony().standing()).expect("a match has two colonies or more")
    }

    pub fn has_lost(self) -> bool {
        self.colony().standing() < self.best_rival().colony().standing()
    }
}

/// `parts` must be in the order of their seeds.
pub fn by_map(site: Site, parts: &[Part]) -> Markup {
    let maps = Vec::from_iter(parts.chunk_by(|a, b| a.record.result.seed == b.record.result.seed));
    let mut listed = 0;
    let mut shown = Vec::new();
    for map in &maps {
        if listed < MOST_MATCHES {
            listed += map.len();
            shown.push(map);
        }
    }
    html! {
        @for map in &shown {
            details.map {
                summary { (summary(map)) }
                @for part in map.iter() { (site.match_line(part.record)) }
            }
        }
        @if shown.len() < maps.len() { p.faint { "These are the first " (shown.len()) " of " (maps.len()) " maps." } }
    }
}

fn summary(map: &[Part]) -> Markup {
    let record = map[0].record;
    let number = record.result.seed.wrapping_sub(record.first_seed).wrapping_add(1);
    let wins = map.iter().filter(|part| part.has_won()).count();
    let score = mean(&Vec::from_iter(map.iter().map(|part| part.colony().score as f64)));
    html! {
        strong { "Map " (number) } ": won " (wins) " of " (map.len()) ", with " (points(score)) " points on average "
        span.faint { "(seed " (record.result.seed) ")" }
    }
}
