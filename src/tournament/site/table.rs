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
    let with = |figure: f64, interval: Option<Interval>| (figure, interval.map(<(f64, f64)>::from).unzip());
    for (place, own) in (1..).zip(&all.standings) {
        let figures = [
            with(own.rating, own.rating_interval),
            with(own.win_rate, own.win_rate_interval),
            with(own.mean_score, own.mean_score_interval),
        ];
        let row = (
            place,
            spreadsheet_text(&own.brain),
            own.matches,
            own.wins,
            figures,
            own.faults,
            own.failures,
            own.sandboxed,
        );
        file.serialize(row).map_err(Error::failure)?;
    }
    file.into_inner().map_err(Error::failure)
}
