//! The standings for a spreadsheet.

use crate::basics::error::{Error, Result};
use crate::basics::escape::spreadsheet_text;
use crate::basics::statistics::Interval;
use crate::tournament::standings::Standings;

pub const NAME: &str = "standings.csv";

pub const HEAD: &str = "place,brain,matches,wins,rating,rating_low,rating_high,win_rate,win_rate_low,win_rate_high,\
    mean_score,mean_score_low,mean_score_high,faults,failures,sandboxed\n";

pub fn csv(all: &Standings) -> Result<Vec<u8>> {
    let mut file = csv::Writer::from_writer(Vec::from(HEAD));
    for (place, standing) in (1..).zip(&all.standings) {
        let row = (
            place,
            spreadsheet_text(&standing.brain),
            standing.matches,
            standing.wins,
            with_interval(standing.rating, standing.rating_interval),
            with_interval(standing.win_rate, standing.win_rate_interval),
            with_interval(standing.mean_score, standing.mean_score_interval),
            standing.faults,
            standing.failures,
            standing.sandboxed,
        );
        file.serialize(row).map_err(Error::failure)?;
    }
    file.into_inner().map_err(Error::failure)
}

/// Three columns: a figure, and the low and the high end of its interval.
fn with_interval(figure: f64, interval: Option<Interval>) -> [Option<f64>; 3] {
    match interval {
        Some([low, high]) => [Some(figure), Some(low), Some(high)],
        None => [Some(figure), None, None],
    }
}
