//! Which matches a comparison plays, and playing them.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use strum::{EnumCount, VariantArray};

use super::hearing::Hearing;
use super::knob::Knob;
use super::measure::Measure;
use crate::battle::MatchResult;
use crate::error::{Error, Result};
use crate::jobs;
use crate::session::Session;
use crate::settings::Value;
use crate::setup::Setup;

const MOST_MATCHES: usize = 50_000;
/// A match is measured so many times, at even intervals, after its start.
const CURVE_STEPS: u32 = 40;
/// A tick that waits for a slow bot looks this often whether it should stop.
const STOPPING_TIME: Duration = Duration::from_millis(100);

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

    /// Map by map, so that an early stop leaves whole ones. Once `stop` is set, no more is handed to `ended`.
    pub fn play(&self, jobs: usize, stop: &AtomicBool, mut ended: impl FnMut(Played)) -> Result<()> {
        let matches =
            Vec::from_iter((0..self.maps).flat_map(|map| (0..self.values.len()).map(move |value| (map, value))));
        let outcome = jobs::run(
            &matches,
            jobs,
            |&(map, value)| self.play_one(map, value, stop),
            |played| {
                ended(played);
                Ok(())
            },
        );
        outcome.or_else(|error| if stop.load(Ordering::Relaxed) { Ok(()) } else { Err(error) })
    }

    fn play_one(&self, map: u32, value: usize, stop: &AtomicBool) -> Result<Played> {
        let mut setup = self.setup(map, value);
        let place = format!("seed {}, {}={}", setup.seed, self.knob.key(), self.values[value].0.bare());
        setup.bots.log = setup.bots.log.headed(format!("{place}, "));
        let (mut session, mut curve) = (Session::start(&setup, false).map_err(|error| error.at(place))?, Vec::new());
        let mut hearing = Hearing::default();
        for step in 0..=CURVE_STEPS {
            while session.game().tick() < setup.settings.total_ticks() * step / CURVE_STEPS {
                if stop.load(Ordering::Relaxed) {
                    return Err(Error::failure("stopped"));
                }
                if session.advance(STOPPING_TIME) {
                    hearing.record(session.game());
                }
            }
            let is_varied = |colony| self.knob.belongs_to(setup.brain(colony));
            curve.push(std::array::from_fn(|measure| {
                Measure::VARIANTS[measure].of(session.game(), &hearing, is_varied)
            }));
        }
        Ok(Played { map, value, result: session.game().result(), curve })
    }
}
