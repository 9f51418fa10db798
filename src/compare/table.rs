//! A comparison's figures as a table, to read or for a spreadsheet.

use serde::Serialize;

use super::measure::Measure;
use super::question::Question;
use super::report::{Estimate, Report, Row};
use crate::basics::error::{Error, Result};
use crate::basics::escape::spreadsheet_text;
use crate::basics::format::{grouped, signed};
use crate::basics::palette::COLONY_NAMES;
use crate::basics::statistics::Interval;

#[derive(Serialize)]
struct CsvRow<'a> {
    key: &'a str,
    value: &'a str,
    measure: String,
    maps: usize,
    mean: f64,
    low: Option<f64>,
    high: Option<f64>,
    change: Option<f64>,
    change_low: Option<f64>,
    change_high: Option<f64>,
}

impl Report {
    /// The first row holds the headings. Only the measure that the verdict is about has intervals.
    pub fn table(&self, question: &Question) -> Vec<Vec<String>> {
        let main = question.measure();
        let others: Vec<Measure> = question.measures().filter(|&measure| measure != main).collect();
        let mut headings = vec![self.key.as_str(), main.title(), "95% between", "Change", "95% between"];
        headings.extend(others.iter().map(|measure| measure.title()));

        let mut table = vec![Vec::from_iter(headings.into_iter().map(str::to_owned))];
        for (place, row) in self.values.iter().enumerate() {
            let estimate = row.estimate(main);
            let mut cells = vec![row.value.clone(), whole(estimate.mean), between(estimate.interval, whole)];
            if place == 0 {
                // The first value is what the changes are measured from.
                cells.extend([String::new(), String::new()]);
            } else {
                cells.push(estimate.change.map(whole_with_sign).unwrap_or_default());
                cells.push(between(estimate.change_interval, whole_with_sign));
            }
            cells.extend(others.iter().map(|&measure| measure.written(row.estimate(measure).mean)));
            table.push(cells);
        }
        table
    }

    /// The file has a line for each value and measure.
    pub fn to_csv(&self, question: &Question) -> Result<Vec<u8>> {
        let mut file = csv::Writer::from_writer(Vec::new());
        let key = spreadsheet_text(&self.key);
        for row in &self.values {
            for (measure, estimate) in named_estimates(row, question) {
                let line = CsvRow {
                    key: &key,
                    value: &row.value,
                    measure,
                    maps: self.maps,
                    mean: estimate.mean,
                    low: estimate.interval.map(|[low, _]| low),
                    high: estimate.interval.map(|[_, high]| high),
                    change: estimate.change,
                    change_low: estimate.change_interval.map(|[low, _]| low),
                    change_high: estimate.change_interval.map(|[_, high]| high),
                };
                file.serialize(line).map_err(Error::failure)?;
            }
        }
        file.into_inner().map_err(Error::failure)
    }
}

/// Every measure and then every colony's score, each with its name in the CSV file.
fn named_estimates(row: &Row, question: &Question) -> Vec<(String, Estimate)> {
    let mut estimates = Vec::new();
    for measure in question.measures() {
        let name: &str = measure.into();
        estimates.push((name.to_owned(), row.estimate(measure)));
    }
    for (colony, name) in row.colonies.iter().zip(COLONY_NAMES) {
        estimates.push((format!("{}_score", name.to_lowercase()), colony.score));
    }
    estimates
}

fn whole(number: f64) -> String {
    grouped(number.round() as u64)
}

fn whole_with_sign(number: f64) -> String {
    signed(number.round() as i64)
}

fn between(interval: Option<Interval>, written: fn(f64) -> String) -> String {
    match interval {
        Some([low, high]) => format!("{} and {}", written(low), written(high)),
        None => String::new(),
    }
}
