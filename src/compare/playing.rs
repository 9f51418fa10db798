//! Plays the matches of a comparison, and measures them on the way.

use std::time::Duration;

use strum::{EnumCount, VariantArray};

use super::hearing::Hearing;
use super::measure::Measure;
use super::question::{Played, Question, Trial};
use crate::basics::error::Result;
use crate::platform::threads;
use crate::play::sampling::Sampler;
use crate::play::session::Session;

/// A match is measured at its start, and then so many times at even intervals.
const CURVE_INTERVALS: u32 = 40;
/// How long one call of [`TrialMatch::advance`] waits for a slow bot.
const BOT_PATIENCE: Duration = Duration::from_millis(100);

/// A match of a comparison that is under way.
pub struct TrialMatch {
    trial: Trial,
    session: Session,
    /// This says for each colony whether the dial that is varied belongs to its brain.
    is_varied: Vec<bool>,
    hearing: Hearing,
    curve: Sampler<[f64; Measure::COUNT]>,
}

impl TrialMatch {
    pub fn start(question: &Question, trial: Trial) -> Result<Self> {
        let mut setup = question.setup(trial.map, trial.value);
        let value = &question.values[trial.value].value;
        let place = format!("seed {}, {}={}", setup.seed, question.knob.key(), value.bare());
        setup.bots.log = setup.bots.log.headed(format!("{place}, "));
        let session = Session::start(&setup, false).map_err(|error| error.at(place))?;
        let is_varied = (0..setup.colonies()).map(|colony| question.knob.is_dial_of(setup.brain(colony))).collect();
        let curve = Sampler::new(session.game().settings().total_ticks(), CURVE_INTERVALS);
        Ok(Self { trial, session, is_varied, hearing: Hearing::default(), curve })
    }

    /// Plays a tick, or takes a measurement that is due. Gives the outcome after the last measurement.
    pub fn advance(&mut self) -> Option<Played> {
        if self.curve.is_due(self.session.game().tick()) {
            self.measure();
        } else {
            self.play_tick();
        }
        if !self.curve.is_complete() {
            return None;
        }
        let Trial { map, value } = self.trial;
        Some(Played { map, value, result: self.session.game().result(), curve: self.curve.take_samples() })
    }

    fn play_tick(&mut self) {
        let was_played = self.session.advance(BOT_PATIENCE);
        if was_played {
            self.hearing.record(self.session.game());
        }
    }

    fn measure(&mut self) {
        let game = self.session.game();
        let figures = std::array::from_fn(|index| Measure::VARIANTS[index].of(game, &self.hearing, &self.is_varied));
        self.curve.add(figures);
    }
}

impl Question {
    /// Plays every match, `jobs` at a time, and hands each to `ended`. An error from there stops the rest.
    pub fn play(&self, jobs: usize, ended: impl FnMut(Played) -> Result<()>) -> Result<()> {
        threads::run(&self.trials(), jobs, |&trial| self.play_to_the_end(trial), ended)
    }

    fn play_to_the_end(&self, trial: Trial) -> Result<Played> {
        let mut game = TrialMatch::start(self, trial)?;
        loop {
            if let Some(played) = game.advance() {
                return Ok(played);
            }
        }
    }
}
