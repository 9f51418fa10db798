//! Plays the matches of a comparison, and measures them on the way.

use std::time::Duration;

use strum::{EnumCount, VariantArray};

use super::hearing::Hearing;
use super::measure::Measure;
use super::question::{Played, Question, Trial};
use crate::basics::error::Result;
use crate::platform::threads;
use crate::play::session::Session;

/// A match is measured at its start, and then so many times at even intervals.
const CURVE_STEPS: u32 = 40;
/// How long one call of [`TrialMatch::advance`] waits for a slow bot.
const BOT_PATIENCE: Duration = Duration::from_millis(100);

/// A match of a comparison that is under way.
pub struct TrialMatch {
    trial: Trial,
    session: Session,
    /// By colony: whether the dial that is varied belongs to its brain.
    is_varied: Vec<bool>,
    hearing: Hearing,
    curve: Vec<[f64; Measure::COUNT]>,
}

impl TrialMatch {
    pub fn start(question: &Question, trial: Trial) -> Result<Self> {
        let mut setup = question.setup(trial.map, trial.value);
        let place = format!("seed {}, {}={}", setup.seed, question.knob.key(), question.values[trial.value].0.bare());
        setup.bots.log = setup.bots.log.headed(format!("{place}, "));
        let session = Session::start(&setup, false).map_err(|error| error.at(place))?;
        let is_varied = (0..setup.colonies()).map(|colony| question.knob.belongs_to(setup.brain(colony))).collect();
        Ok(Self { trial, session, is_varied, hearing: Hearing::default(), curve: Vec::new() })
    }

    /// Plays a tick, or takes a measurement that is due. Gives the outcome after the last measurement.
    pub fn advance(&mut self) -> Option<Played> {
        let game = self.session.game();
        let next_measured_tick = game.settings().total_ticks() * self.curve.len() as u32 / CURVE_STEPS;
        if game.tick() < next_measured_tick {
            if self.session.advance(BOT_PATIENCE) {
                self.hearing.record(self.session.game());
            }
            return None;
        }
        let measure = |index: usize| Measure::VARIANTS[index].of(game, &self.hearing, |colony| self.is_varied[colony]);
        self.curve.push(std::array::from_fn(measure));
        if self.curve.len() as u32 <= CURVE_STEPS {
            return None;
        }
        let Trial { map, value } = self.trial;
        Some(Played { map, value, result: game.result(), curve: std::mem::take(&mut self.curve) })
    }
}

impl Question {
    /// Plays every match, `jobs` at a time, and hands each to `ended`. An error from there stops the rest.
    pub fn play(&self, jobs: usize, ended: impl FnMut(Played) -> Result<()>) -> Result<()> {
        let play_to_the_end = |&trial: &Trial| {
            let mut game = TrialMatch::start(self, trial)?;
            loop {
                if let Some(played) = game.advance() {
                    return Ok(played);
                }
            }
        };
        threads::run(&self.trials(), jobs, play_to_the_end, ended)
    }
}
