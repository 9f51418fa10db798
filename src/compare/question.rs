//! Which matches a comparison plays.

use strum::{EnumCount, VariantArray};

use super::knob::Knob;
use super::measure::Measure;
use crate::basics::error::{Error, Result};
use crate::battle::MatchResult;
use crate::play::setup::Setup;
use crate::settings::Value;

const MOST_MATCHES: usize = 50_000;

pub struct Question {
    pub knob: Knob,
    /// Each with the match that it makes of the first map.
    pub values: Vec<(Value, Setup)>,
    pub maps: u32,
}

pub struct Played {
    pub map: u32,
    pub value: usize,
    pub result: MatchResult,
    /// From the start to the end.
    pub curve: Vec<[f64; Measure::COUNT]>,
}

impl Played {
    pub fn at_the_end(&self, measure: Measure) -> f64 {
        self.curve.last().map_or(0.0, |last| last[measure as usize])
    }
}

impl Question {
    /// `vary` is `KEY=A,B,...`. Whatever could not be played is refused here.
    pub fn new(base: &Setup, vary: &str, maps: u32) -> Result<Self> {
        let (key, values) = (vary.rsplit_once('='))
            .ok_or_else(|| Error::bad_input("it takes KEY=A,B,..., such as colony.capacity=5,10"))?;
        let knob = Knob::named(key, base)?;
        let with = |value: Value| {
            let mut setup = base.clone();
            knob.set(&mut setup, value)?;
            setup.active_settings().check().map_err(|error| error.at(format!("{}={}", knob.key(), value.bare())))?;
            Ok((value, setup))
        };
        let values = knob.values(values)?.into_iter().map(with).collect::<Result<_>>()?;
        let question = Self { knob, values, maps };
        if question.matches() > MOST_MATCHES {
            return Err(Error::bad_input(format!(
                "{maps} maps make more than {MOST_MATCHES} matches, which is the limit"
            )));
        }
        Ok(question)
    }

    pub fn matches(&self) -> usize {
        self.maps as usize * self.values.len()
    }

    /// What the verdict is about. A dial may win its colony what the others lose.
    pub fn measure(&self) -> Measure {
        if matches!(self.knob, Knob::Dial(..)) { Measure::BrainScore } else { Measure::TotalScore }
    }

    pub fn measures(&self) -> impl Iterator<Item = Measure> {
        Measure::VARIANTS.iter().copied().filter(|&measure| measure != Measure::BrainScore || measure == self.measure())
    }

    pub fn seed(&self, map: u32) -> u64 {
        self.values[0].1.seed.wrapping_add(map.into())
    }

    pub fn setup(&self, map: u32, value: usize) -> Setup {
        Setup { seed: self.seed(map), ..self.values[value].1.clone() }
    }

    /// Map by map, so that an early stop leaves whole maps.
    pub fn trials(&self) -> Vec<Trial> {
        let mut trials = Vec::new();
        for map in 0..self.maps {
            trials.extend((0..self.values.len()).map(|value| Trial { map, value }));
        }
        trials
    }
}

/// One value on one map.
#[derive(Clone, Copy)]
pub struct Trial {
    pub map: u32,
    pub value: usize,
}
