//! Each colony's figures for every second, for the plots and as CSV.

use serde::Serialize;

use crate::basics::error::{Error, Result};
use crate::basics::escape::spreadsheet_text;
use crate::basics::limits::TICKS_PER_SECOND;
use crate::basics::palette::COLONY_NAMES;
use crate::battle::Match;

/// The pace of scoring is taken over this many seconds, as loads come home in bursts.
const PACE_SECONDS: usize = 5;

#[derive(Clone, Copy, Serialize)]
pub struct Figures {
    pub score: u64,
    food: u64,
    pub workers: u32,
    pub commanders: u32,
    pub hatched: u32,
    kills: u32,
    pub deaths: u32,
}

#[derive(Clone)]
pub struct Sample {
    pub tick: u32,
    pub colonies: Vec<Figures>,
}

impl Sample {
    pub fn of(game: &Match) -> Self {
        let colonies = game.colonies().map(|colony| Figures {
            score: colony.score,
            food: colony.food,
            workers: colony.workers,
            commanders: colony.commanders,
            hatched: colony.hatched,
            kills: colony.kills,
            deaths: colony.deaths,
        });
        Self { tick: game.tick(), colonies: colonies.collect() }
    }
}

#[derive(Clone, Default)]
pub struct Curves {
    samples: Vec<Sample>,
}

/// The columns of a CSV row that come before its [`Figures`].
#[derive(Serialize)]
struct RowHead {
    second: u32,
    colony: &'static str,
    brain: String,
}

impl Curves {
    /// Call this at the start and after every tick.
    pub fn record(&mut self, game: &Match) {
        if game.tick().is_multiple_of(TICKS_PER_SECOND) {
            self.samples.push(Sample::of(game));
        }
    }

    pub fn until(&self, tick: u32) -> &[Sample] {
        let count = self.samples.partition_point(|sample| sample.tick <= tick);
        &self.samples[..count]
    }

    /// `game` gives the brains' labels.
    pub fn to_csv(&self, game: &Match) -> Result<Vec<u8>> {
        let mut file = csv::Writer::from_writer(Vec::new());
        for sample in &self.samples {
            for (colony, figures) in game.colonies().zip(&sample.colonies) {
                let head = RowHead {
                    second: sample.tick / TICKS_PER_SECOND,
                    colony: COLONY_NAMES[colony.index],
                    brain: spreadsheet_text(&colony.label),
                };
                file.serialize((head, figures)).map_err(Error::failure)?;
            }
        }
        file.into_inner().map_err(Error::failure)
    }

    /// There is a sample for every second from 0.
    #[cfg(feature = "window")]
    pub fn all(&self) -> &[Sample] {
        &self.samples
    }

    pub fn points_a_second(&self, colony: usize, tick: u32) -> u64 {
        let samples = self.until(tick);
        let lately = &samples[samples.len().saturating_sub(PACE_SECONDS + 1)..];
        let [first, .., last] = lately else { return 0 };
        let points = last.colonies[colony].score - first.colonies[colony].score;
        let seconds = lately.len() as u64 - 1;
        points / seconds
    }
}
