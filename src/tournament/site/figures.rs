//! How a colony did on average, over some matches.

use super::matches::Part;
use crate::basics::statistics::mean;
use crate::battle::ColonyResult;
use crate::tournament::study::Work;

#[derive(Clone, Default)]
pub struct Figures {
    pub matches: usize,
    /// In so many of the matches its program was stopped.
    pub failures: usize,
    pub score: f64,
    /// The workers and the commanders that were alive at the end.
    pub workers: f64,
    pub commanders: f64,
    pub kills: f64,
    pub deaths: f64,
    pub faults: f64,
    /// The points that were on their way home when time ran out.
    pub carried_points: f64,
    /// Results of older releases don't say.
    pub work: Option<MeanWork>,
}

#[derive(Clone, Copy, Default)]
pub struct MeanWork {
    pub food: f64,
    pub trips: f64,
    /// The ticks that a trip took, if there was any.
    pub trip_ticks: Option<f64>,
    pub has_left_home: bool,
}

impl Figures {
    /// `parts` must not be empty.
    pub fn of(parts: &[Part]) -> Self {
        let mean_of = |figure: fn(&ColonyResult) -> u64| {
            mean(&Vec::from_iter(parts.iter().map(|part| figure(part.colony()) as f64)))
        };
        Self {
            matches: parts.len(),
            failures: parts.iter().filter(|part| part.colony().error.is_some()).count(),
            score: mean_of(|colony| colony.score),
            workers: mean_of(|colony| colony.workers.into()),
            commanders: mean_of(|colony| colony.commanders.into()),
            kills: mean_of(|colony| colony.kills.into()),
            deaths: mean_of(|colony| colony.deaths.into()),
            faults: mean_of(|colony| colony.faults),
            carried_points: mean_of(|colony| colony.carried_points),
            work: MeanWork::of(&Vec::from_iter(parts.iter().filter_map(|part| part.details()?.work))),
        }
    }
}

impl MeanWork {
    fn of(all: &[Work]) -> Option<Self> {
        if all.is_empty() {
            return None;
        }
        let mean_of = |figure: fn(&Work) -> u64| mean(&Vec::from_iter(all.iter().map(|work| figure(work) as f64)));
        let trips = mean_of(|work| work.trips);
        Some(Self {
            food: mean_of(|work| work.food),
            trips,
            trip_ticks: if trips > 0.0 { Some(mean_of(|work| work.trip_ticks) / trips) } else { None },
            has_left_home: all.iter().any(|work| work.has_left_home),
        })
    }
}
