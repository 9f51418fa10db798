//! What the matches show. Only maps that were played under every value count, and their order changes nothing.

use serde::Serialize;
use strum::VariantArray;

use super::measure::Measure;
use super::question::{Played, Question};
use super::verdict::verdict;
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
    /// For each measure, from the start to the end.
    #[serde(skip)]
    pub curves: Vec<Vec<Estimate>>,
    /// For each map, its number and how each measure ended.
    #[serde(skip)]
    pub ends: Vec<(u32, Vec<f64>)>,
}

#[derive(Serialize)]
pub struct ColonyRow {
    pub brain: String,
    pub score: Estimate,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Estimate {
    pub mean: f64,
    /// `None` from fewer than two maps.
    pub interval: Option<Interval>,
    /// From the first value, on the same maps. `None` for a colony that it doesn't have.
    pub change: Option<f64>,
    pub change_interval: Option<Interval>,
}

impl Estimate {
    /// Of a count, which is never below 0.
    pub(super) fn of(own: &[f64], first: Option<&[f64]>, confidence: Option<Confidence>) -> Self {
        let changes = first.map(|first| Vec::from_iter(own.iter().zip(first).map(|(own, first)| own - first)));
        let interval = |values: &[f64]| Some(confidence?.mean_interval(values).map(rounded));
        Self {
            mean: rounded(mean(own)),
            interval: interval(own).map(|[low, high]| [low.max(0.0), high]),
            change: changes.as_deref().map(mean).map(rounded),
            change_interval: changes.as_deref().and_then(interval),
        }
    }

    /// Of a share, which is never above 1 either.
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

    fn of(question: &Question, value: usize, maps: &[&[&Played]], confidence: Option<Confidence>) -> Self {
        let estimate = |read: &dyn Fn(&Played) -> Option<f64>| {
            let of_value = |value: usize| maps.iter().map(|map| read(map[value])).collect::<Option<Vec<_>>>();
            Estimate::of(&of_value(value).unwrap_or_default(), of_value(0).as_deref(), confidence)
        };
        let at_the_end = |measure| estimate(&|played| Some(played.at_the_end(measure)));
        let curve = |&measure: &Measure| {
            let steps = 0..maps.first().map_or(0, |map| map[value].curve.len());
            steps.map(|step| estimate(&|played| Some(played.curve[step][measure as usize]))).collect()
        };
        let ends = |played: &Played| Measure::VARIANTS.iter().map(|&measure| played.at_the_end(measure)).collect();
        let (name, setup) = &question.values[value];
        let colonies = (0..setup.colonies()).map(|colony| ColonyRow {
            brain: setup.brain(colony).label(),
            score: estimate(&|played| Some(played.result.colonies.get(colony)?.score as f64)),
        });
        Self {
            value: name.bare(),
            total_score: at_the_end(Measure::TotalScore),
            brain_score: (question.measure() == Measure::BrainScore).then(|| at_the_end(Measure::BrainScore)),
            fights: at_the_end(Measure::Fights),
            ants: at_the_end(Measure::Ants),
            in_earshot: at_the_end(Measure::InEarshot).as_share(),
            order_seconds: at_the_end(Measure::OrderSeconds),
            colonies: colonies.collect(),
            curves: Measure::VARIANTS.iter().map(curve).collect(),
            ends: maps.iter().map(|map| (map[value].map, ends(map[value]))).collect(),
        }
    }
}

impl Report {
    pub fn of(question: &Question, played: &[Played]) -> Self {
        let mut played = Vec::from_iter(played);
        played.sort_by_key(|played| (played.map, played.value));
        let maps =
            Vec::from_iter(played.chunk_by(|a, b| a.map == b.map).filter(|map| map.len() == question.values.len()));
        let confidence = Confidence::of(maps.len(), 1);
        let has_failed = |played: &&&Played| played.result.colonies.iter().any(|colony| colony.error.is_some());
        Self {
            key: question.knob.key(),
            maps: maps.len(),
            first_seed: question.values[0].1.seed,
            verdict: verdict(question, &maps),
            values: (0..question.values.len()).map(|value| Row::of(question, value, &maps, confidence)).collect(),
            failures: maps.iter().copied().flatten().filter(has_failed).count(),
        }
    }
}
