//! A comparison's figures as a table, to read or for a spreadsheet.

use serde::Serialize;

use super::question::Question;
use super::report::{Estimate, Report};
use crate::basics::error::{Error, Result};
use crate::basics::escape::spreadsheet_text;
use crate::basics::format::{grouped, signed};
use crate::basics::palette::COLONY_NAMES;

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
    /// With its head. The measure that the verdict is about has intervals.
    pub fn table(&self, question: &Question) -> Vec<Vec<String>> {
        let main = question.measure();
        let others = || question.measures().filter(move |&measure| measure != main);
        let head = [&self.key, main.title(), "95% between", "Change", "95% between"];
        let rows = self.values.iter().enumerate().map(|(index, row)| {
            let Estimate { mean, interval, change, change_interval } = row.estimate(main);
            let (plain, with_sign) =
                (|number: f64| grouped(number.round() as u64), |number: f64| signed(number.round() as i64));
            let is_later = index > 0;
            let cells = [
                Some(row.value.clone()),
                Some(plain(mean)),
                interval.map(|ends| ends.map(plain).join(" and ")),
                change.filter(|_| is_later).map(with_sign),
                change_interval.filter(|_| is_later).map(|ends| ends.map(with_sign).join(" and ")),
            ];
            let further = others().map(|measure| measure.written(row.estimate(measure).mean));
            cells.into_iter().map(Option::unwrap_or_default).chain(further).collect()
        });
        let head = head.into_iter().chain(others().map(|measure| measure.title())).map(str::to_owned).collect();
        [head].into_iter().chain(rows).collect()
    }

    /// A line for each value and measure.
    pub fn to_csv(&self, question: &Question) -> Result<Vec<u8>> {
        let (mut file, key) = (csv::Writer::from_writer(Vec::new()), &spreadsheet_text(&self.key));
        for row in &self.values {
            let measures = question.measures().map(|measure| (<&str>::from(measure).to_owned(), row.estimate(measure)));
            let colonies = row.colonies.iter().zip(COLONY_NAMES);
            let scores = colonies.map(|(colony, name)| (format!("{}_score", name.to_lowercase()), colony.score));
            for (measure, Estimate { mean, interval, change, change_interval }) in measures.chain(scores) {
                let ((low, high), (change_low, change_high)) =
                    (interval.map(Into::into).unzip(), change_interval.map(Into::into).unzip());
                let (value, maps) = (&*row.value, self.maps);
                file.serialize(CsvRow { key, value, measure, maps, mean, low, high, change, change_low, change_high })
                    .map_err(Error::failure)?;
            }
        }
        file.into_inner().map_err(Error::failure)
    }
}
