//! Which matches a comparison plays.

use strum::{EnumCount, VariantArray};

use super::knob::Knob;
use super::measure::Measure;
use super::value_list;
use crate::basics::error::{Error, Result};
use crate::battle::MatchResult;
use crate::play::setup::Setup;
use crate::settings::Value;

const MOST_MATCHES: usize = 50_000;

pub struct Question {
    pub knob: Knob,
    pub values: Vec<Variant>,
    pub maps: u32,
}

/// One value of the knob, with the setup that plays it on the first map.
pub struct Variant {
    pub value: Value,
    pub setup: Setup,
}

/// One value on one map. Both are given by their places, from 0.
#[derive(Clone, Copy)]
pub struct Trial {
    pub map: u32,
    pub value: usize,
}

/// The outcome of a [`Trial`].
pub struct Played {
    pub map: u32,
    pub value: usize,
    pub result: MatchResult,
    /// The samples of every measure, from the match's start to its end.
    pub curve: Vec<[f64; Measure::COUNT]>,
}

impl Played {
    pub fn at_the_end(&self, measure: Measure) -> f64 {
        self.curve.last().map_or(0.0, |last| last[measure as usize])
    }

    pub(super) fn has_failure(&self) -> bool {
        self.result.colonies.iter().any(|colony| colony.error.is_some())
    }
}

impl Question {
    /// `vary` is `KEY=A,B,...`. Whatever could not be played is refused here.
    pub fn new(base: &Setup, vary: &str, maps: u32) -> Result<Self> {
        let Some((key, list)) = vary.rsplit_once('=') else {
            return Err(Error::bad_input("it takes KEY=A,B,..., such as colony.capacity=5,10"));
        };
        let knob = Knob::named(key, base)?;
        let mut values = Vec::new();
        for value in value_list::parse(&knob, list)? {
            let mut setup = base.clone();
            knob.set(&mut setup, value)?;
            setup.active_settings().check().map_err(|error| error.at(format!("{}={}", knob.key(), value.bare())))?;
            values.push(Variant { value, setup });
        }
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

    /// The values as they are said after the knob's label.
    pub fn value_names(&self) -> Vec<String> {
        self.values.iter().map(|variant| self.knob.spoken(variant.value)).collect()
    }

    /// What the verdict is about. A dial is judged by its own brain's score, as it may win what the others lose.
    pub fn measure(&self) -> Measure {
        match self.knob {
            Knob::Setting(_) => Measure::TotalScore,
            Knob::Dial(..) => Measure::BrainScore,
        }
    }

    /// All measures that apply. One brain's score does so only where its dial is varied.
    pub fn measures(&self) -> impl Iterator<Item = Measure> {
        let varies_a_dial = matches!(self.knob, Knob::Dial(..));
        Measure::VARIANTS.iter().copied().filter(move |&measure| varies_a_dial || measure != Measure::BrainScore)
    }

    pub fn seed(&self, map: u32) -> u64 {
        let first_setup = &self.values[0].setup;
        first_setup.seed.wrapping_add(map.into())
    }

    pub fn setup(&self, map: u32, value: usize) -> Setup {
        let on_first_map = &self.values[value].setup;
        Setup { seed: self.seed(map), ..on_first_map.clone() }
    }

    /// The trials go map by map, so that an early stop leaves whole maps.
    pub fn trials(&self) -> Vec<Trial> {
        let mut trials = Vec::new();
        for map in 0..self.maps {
            trials.extend((0..self.values.len()).map(|value| Trial { map, value }));
        }
        trials
    }
}
