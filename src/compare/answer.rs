//! Answers a question of two values by other measures than the score.

use super::measure::Measure;
use super::question::Question;
use super::report::{Report, Row};

impl Report {
    /// Says what the second value does to these measures. Gives `None` unless the first of them clearly changes.
    pub fn answer(&self, question: &Question, measures: &[Measure]) -> Option<String> {
        let [without, with] = &self.values[..] else { return None };
        let [low, high] = with.estimate(*measures.first()?).change_interval?;
        let is_clear = low > 0.0 || high < 0.0;
        if !is_clear {
            return None;
        }
        let findings = Vec::from_iter(measures.iter().map(|&measure| finding(measure, with, without)));
        let names = question.value_names();
        Some(format!("With {} {} and not {}, {}", question.knob.label(), names[1], names[0], findings.join(", and ")))
    }
}

fn finding(measure: Measure, with: &Row, without: &Row) -> String {
    let [new, old] = [with, without].map(|row| measure.written(row.estimate(measure).mean));
    match measure {
        Measure::Ants => format!("{new} ants live to the end instead of {old}"),
        Measure::InEarshot => format!("{new} of ants are in earshot instead of {old}"),
        Measure::OrderSeconds => format!("an order takes {new} instead of {old}"),
        Measure::Fights => format!("there are {new} fights instead of {old}"),
        Measure::TotalScore | Measure::BrainScore => format!("the score is {new} instead of {old}"),
    }
}
