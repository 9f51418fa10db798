//! A comparison in one sentence.

use super::question::{Played, Question};
use crate::basics::format::{counted, grouped};
use crate::basics::statistics::{Confidence, mean};

/// `maps` hold one match for each value.
pub fn verdict(question: &Question, maps: &[&[&Played]]) -> String {
    let is_same = |map: &&[&Played]| map.iter().all(|played| played.result.checksum == map[0].result.checksum);
    let names = Vec::from_iter(question.values.iter().map(|(value, _)| value.spoken()));
    let of_value = |value: usize| maps.iter().map(|map| map[value].at_the_end(question.measure())).collect();
    let scores: Vec<_> = (0..names.len()).map(of_value).collect();
    let maps_played = counted(maps.len() as u64, "map");
    match clearest_change(&scores) {
        _ if maps.len() < 2 => "No clear difference: it takes two maps or more to tell one from chance".to_owned(),
        _ if maps.iter().all(is_same) => {
            format!("No clear difference: on {maps_played}, each value gave the same match")
        }
        None => format!("No clear difference in {maps_played}"),
        Some(value) => {
            let (amount, range) = change_in_words(&scores[value], &scores[0]);
            let than = if names.len() > 2 { format!(" than {}", names[0]) } else { String::new() };
            format!("{} {} scores {amount}{than} ({range}, {maps_played})", question.knob.label(), names[value])
        }
    }
}

/// Of the values that clearly differ from the first, the one that differs most. The more values there
/// are, the clearer each must be, or one of them would stand out by chance.
pub(super) fn clearest_change(scores: &[Vec<f64>]) -> Option<usize> {
    let confidence = Confidence::of(scores[0].len(), scores.len() - 1)?;
    let clear = scores.iter().enumerate().filter_map(|(value, own)| {
        let changes = Vec::from_iter(own.iter().zip(&scores[0]).map(|(own, first)| own - first));
        let [low, high] = confidence.mean_interval(&changes);
        (low > 0.0 || high < 0.0).then(|| (value, mean(&changes).abs()))
    });
    clear.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(value, _)| value)
}

/// Such as `58% more` and `49% to 67%`. In points if the first value scores next to nothing.
pub(super) fn change_in_words(own: &[f64], first: &[f64]) -> (String, String) {
    let confidence = Confidence::of(own.len(), 1).expect("one map shows no clear change");
    let (change, ends, unit) = match confidence.ratio_interval(own, first) {
        Some(ends) => (100.0 * (mean(own) / mean(first) - 1.0), ends.map(|end| 100.0 * (end - 1.0)), "%"),
        None => {
            let changes = Vec::from_iter(own.iter().zip(first).map(|(own, first)| own - first));
            (mean(&changes), confidence.mean_interval(&changes), "")
        }
    };
    let said = |number: f64| match number.abs() {
        size if size < 0.95 => format!("{size:.1}{unit}"),
        size => format!("{}{unit}", grouped(size.round() as u64)),
    };
    let ([near, far], way) = if change > 0.0 { (ends, "more") } else { ([ends[1], ends[0]], "less") };
    (format!("{} {way}", said(change)), format!("{} to {}", said(near), said(far)))
}
