//! A comparison in one sentence.

use super::question::{Played, Question};
use crate::basics::format::{counted, grouped};
use crate::basics::statistics::{Confidence, Interval, mean};

/// Each of `maps` holds one match for each value.
pub fn verdict(question: &Question, maps: &[&[&Played]]) -> String {
    if maps.len() < 2 {
        return "No clear difference: it takes two maps or more to tell one from chance".to_owned();
    }
    let maps_played = counted(maps.len() as u64, "map");
    if maps.iter().all(|map| are_all_the_same(map)) {
        return format!("No clear difference: on {maps_played}, each value gave the same match");
    }
    let scores_by_map = |value: usize| maps.iter().map(|map| map[value].at_the_end(question.measure())).collect();
    let scores: Vec<Vec<f64>> = (0..question.values.len()).map(scores_by_map).collect();
    let Some(value) = clearest_change(&scores) else { return format!("No clear difference in {maps_played}") };

    let names = question.value_names();
    let ChangeInWords { amount, range } = change_in_words(&scores[value], &scores[0]);
    let than = if names.len() > 2 { format!(" than {}", names[0]) } else { String::new() };
    format!("{} {} scores {amount}{than} ({range}, {maps_played})", question.knob.label(), names[value])
}

fn are_all_the_same(matches: &[&Played]) -> bool {
    matches.iter().all(|played| played.result.checksum == matches[0].result.checksum)
}

/// By how much a figure is above the first value's, map by map.
pub fn changes(own: &[f64], first: &[f64]) -> Vec<f64> {
    own.iter().zip(first).map(|(own, first)| own - first).collect()
}

/// Of the values that clearly differ from the first, the one that differs most. The more values there
/// are, the clearer each must be, or one of them would stand out by chance.
pub fn clearest_change(scores: &[Vec<f64>]) -> Option<usize> {
    let first = &scores[0];
    let confidence = Confidence::of(first.len(), scores.len() - 1)?;
    let is_clear = |value: usize| {
        let [low, high] = confidence.mean_interval(&changes(&scores[value], first));
        low > 0.0 || high < 0.0
    };
    let size = |value: usize| mean(&changes(&scores[value], first)).abs();
    (0..scores.len()).filter(|&value| is_clear(value)).max_by(|&a, &b| size(a).total_cmp(&size(b)))
}

pub struct ChangeInWords {
    /// An example is `58% more`.
    pub amount: String,
    /// An example is `49% to 67%`.
    pub range: String,
}

/// The change is given in percent, or in points if the first value scores next to nothing.
pub fn change_in_words(own: &[f64], first: &[f64]) -> ChangeInWords {
    let confidence = Confidence::of(own.len(), 1).expect("one map shows no clear change");
    if let Some(ratios) = confidence.ratio_interval(own, first) {
        let percent_more = |ratio: f64| 100.0 * (ratio - 1.0);
        return ChangeInWords::new(percent_more(mean(own) / mean(first)), ratios.map(percent_more), "%");
    }
    let changes = changes(own, first);
    ChangeInWords::new(mean(&changes), confidence.mean_interval(&changes), "")
}

impl ChangeInWords {
    fn new(change: f64, [low, high]: Interval, unit: &str) -> Self {
        let change_size = size_in_words(change, unit);
        let low = size_in_words(low, unit);
        let high = size_in_words(high, unit);
        if change > 0.0 {
            Self { amount: format!("{change_size} more"), range: format!("{low} to {high}") }
        } else {
            Self { amount: format!("{change_size} less"), range: format!("{high} to {low}") }
        }
    }
}

/// The sign is left out. A size below 1 gets a decimal, so that it doesn't read as no change.
fn size_in_words(change: f64, unit: &str) -> String {
    let size = change.abs();
    if size < 0.95 { format!("{size:.1}{unit}") } else { format!("{}{unit}", grouped(size.round() as u64)) }
}
