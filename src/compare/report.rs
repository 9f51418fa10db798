//! What the matches show. Only maps that were played under every value count, and their order changes nothing.

use serde::Serialize;
use strum::VariantArray;

use super::measure::Measure;
use super::question::{Played, Question, Variant};
use super::verdict::{changes, verdict};
use crate::basics::statistics::{Confidence, Interval, mean, rounded};

#[derive(Serialize)]
pub struct Report {
    pub key: String,
    pub maps: usize,
    pub first_seed: u64,
    pub verdict: String,
    pub values: Vec<Row>,
    /// Matches in which a bot was stopped.
    pub failures: usize,
}

#[derive(Serialize)]
pub struct Row {
    pub value: String,
    total_score: Estimate,
    #[serde(skip_serializing_if = "Option::is_none")]
    brain_score: Option<Estimate>,
    fights: Estimate,
    ants: Estimate,
    in_earshot: Estimate,
    order_seconds: Estimate,
    pub colonies: Vec<ColonyRow>,
    /// A curve for each measure, from the match's start to its end.
    #[serde(skip)]
    #[cfg_attr(not(feature = "window"), allow(dead_code, reason = "only the window shows it"))]
    pub curves: Vec<Vec<Estimate>>,
    #[serde(skip)]
    #[cfg_attr(not(feature = "window"), allow(dead_code, reason = "only the window shows it"))]
    pub ends: Vec<MapEnd>,
}

/// How the match on one map ended.
#[cfg_attr(not(feature = "window"), allow(dead_code, reason = "only the window shows it"))]
pub struct MapEnd {
    pub map: u32,
    /// A figure for each measure.
    pub figures: Vec<f64>,
}

#[derive(Serialize)]
pub struct ColonyRow {
    pub brain: String,
    pub score: Estimate,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Estimate {
    pub mean: f64,
    /// An interval takes two maps or more.
    pub interval: Option<Interval>,
    /// The change from the first value, on the same maps. It is `None` for a colony that the first value lacks.
    pub change: Option<f64>,
    pub change_interval: Option<Interval>,
}

impl Estimate {
    /// Estimates a figure that is never below 0. `own` has it for each map, and `first` for the first value.
    pub(super) fn of(own: &[f64], first: Option<&[f64]>, confidence: Option<Confidence>) -> Self {
        let interval_of = |figures: &[f64]| Some(confidence?.mean_interval(figures).map(rounded));
        let changes = first.map(|first| changes(own, first));
        Self {
            mean: rounded(mean(own)),
            interval: interval_of(own).map(|[low, high]| [low.max(0.0), high]),
            change: changes.as_deref().map(|changes| rounded(mean(changes))),
            change_interval: changes.as_deref().and_then(interval_of),
        }
    }

    /// A share is never above 1 either.
    fn as_share(self) -> Self {
        Self { interval: self.interval.map(|[low, high]| [low, high.min(1.0)]), ..self }
    }
}

impl Row {
    pub fn estimate(&self, measure: Measure) -> Estimate {
        match measure {
            Measure::TotalScore => self.total_score,
            Measure::BrainScore => self.brain_score.unwrap_or_default(),
            Measure::Fights => self.fights,
            Measure::Ants => self.ants,
            Measure::InEarshot => self.in_earshot,
            Measure::OrderSeconds => self.order_seconds,
        }
    }

    fn of(question: &Question, estimator: &Estimator) -> Self {
        let Variant { value, setup } = &question.values[estimator.value];
        let colony_row =
            |colony| ColonyRow { brain: setup.brain(colony).label(), score: estimator.colony_score(colony) };
        let has_brain_score = question.measure() == Measure::BrainScore;
        Self {
            value: value.bare(),
            total_score: estimator.at_the_end(Measure::TotalScore),
            brain_score: has_brain_score.then(|| estimator.at_the_end(Measure::BrainScore)),
            fights: estimator.at_the_end(Measure::Fights),
            ants: estimator.at_the_end(Measure::Ants),
            in_earshot: estimator.at_the_end(Measure::InEarshot).as_share(),
            order_seconds: estimator.at_the_end(Measure::OrderSeconds),
            colonies: (0..setup.colonies()).map(colony_row).collect(),
            curves: Measure::VARIANTS.iter().map(|&measure| estimator.curve(measure)).collect(),
            ends: estimator
                .own_matches()
                .map(|played| MapEnd { map: played.map, figures: every_measure_at_the_end(played) })
                .collect(),
        }
    }
}

fn every_measure_at_the_end(played: &Played) -> Vec<f64> {
    Measure::VARIANTS.iter().map(|&measure| played.at_the_end(measure)).collect()
}

/// Estimates the figures of one value, and their changes from the first value.
struct Estimator<'a> {
    value: usize,
    /// Each map has one match for each value.
    maps: &'a [&'a [&'a Played]],
    confidence: Option<Confidence>,
}

impl Estimator<'_> {
    fn own_matches(&self) -> impl Iterator<Item = &Played> {
        self.maps.iter().map(|map| map[self.value])
    }

    fn at_the_end(&self, measure: Measure) -> Estimate {
        self.estimate(|played| Some(played.at_the_end(measure)))
    }

    fn colony_score(&self, colony: usize) -> Estimate {
        self.estimate(|played| Some(played.result.colonies.get(colony)?.score as f64))
    }

    fn curve(&self, measure: Measure) -> Vec<Estimate> {
        let samples = self.own_matches().next().map_or(0, |played| played.curve.len());
        (0..samples).map(|sample| self.estimate(|played| Some(played.curve[sample][measure as usize]))).collect()
    }

    /// `figure` gives `None` for a match that has no such figure.
    fn estimate(&self, figure: impl Fn(&Played) -> Option<f64>) -> Estimate {
        let by_map = |value: usize| self.maps.iter().map(|map| figure(map[value])).collect::<Option<Vec<f64>>>();
        let own = by_map(self.value).unwrap_or_default();
        let first = by_map(0);
        Estimate::of(&own, first.as_deref(), self.confidence)
    }
}

impl Report {
    pub fn of(question: &Question, played: &[Played]) -> Self {
        let values = question.values.len();
        let mut played = Vec::from_iter(played);
        played.sort_by_key(|played| (played.map, played.value));
        let maps = Vec::from_iter(played.chunk_by(|a, b| a.map == b.map).filter(|map| map.len() == values));
        let confidence = Confidence::of(maps.len(), 1);
        let row = |value| Row::of(question, &Estimator { value, maps: &maps, confidence });
        Self {
            key: question.knob.key(),
            maps: maps.len(),
            first_seed: question.seed(0),
            verdict: verdict(question, &maps),
            values: (0..values).map(row).collect(),
            failures: maps.iter().copied().flatten().filter(|played| played.has_failure()).count(),
        }
    }
}
