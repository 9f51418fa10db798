//! A tournament that is about to be played, and playing one of its matches.

use std::path::Path;
use std::sync::Arc;

use super::entries::Entries;
use super::field::{Field, MAX_BRAINS, StatedSettings};
use super::fixture::Fixture;
use super::record::{Details, Record};
use super::results_file::ResultsFile;
use super::schedule::Schedule;
use super::study::Study;
use super::{fingerprint, seatings};
use crate::basics::error::{Error, Result};
use crate::basics::escape::{nearest, printable, quoted};
use crate::basics::statistics::rounded;
use crate::brains::BrainSpec;
use crate::platform::disk;
use crate::play::sampling::Sampler;
use crate::play::session::Session;
use crate::play::setup::Setup;

const MAX_MATCHES: usize = 500_000;
const CURVE_INTERVALS: u32 = 12;
const LOG_CHARS: usize = 200;
/// A sketch doubles the size of a result, and the site needs only a few.
const MAPS_WITH_SKETCHES: u64 = 20;

pub struct Plan {
    /// This setup has all the brains, and the first map's seed.
    base: Setup,
    maps: u32,
    pub field: Arc<Field>,
}

impl Plan {
    pub fn new(mut base: Setup, maps: u32, entries: Option<Entries>) -> Result<Self> {
        let is_open = entries.is_some();
        // The hash comes before the colonies are cut down to the brains, so that a late entry doesn't change it.
        let conditions = fingerprint::of_conditions(&base);
        let Entries { playing, refused, skipped } = entries.unwrap_or_default();
        base.brains.extend(playing);
        check_number_of_brains(base.brains.len(), is_open)?;
        base.settings.colonies = base.settings.colonies.min(base.brains.len() as u32);
        check_seats(&base)?;
        number_repeated_labels(&mut base.brains);
        base.active_settings().check()?;

        let field = Field {
            tournament: fingerprint::of_setup(&base),
            conditions: Some(conditions),
            entrants: base.brains.iter().map(fingerprint::entrant).collect(),
            seats: base.colonies(),
            is_open,
            refused,
            skipped,
            settings: Some(stated_settings(&base)),
        };
        let matches_a_map = seatings::on_map(&field, 0).len().max(1);
        if matches_a_map * maps as usize > MAX_MATCHES {
            return Err(Error::bad_input(format!(
                "--maps {maps} makes more than {MAX_MATCHES} matches, which is the limit"
            )));
        }
        Ok(Self { base, maps, field: Arc::new(field) })
    }

    pub fn first_seed(&self) -> u64 {
        self.base.seed
    }

    /// Opens a results file to go on with it. Without a `--seed`, the plan takes up the file's seed.
    pub fn resume(&mut self, path: &Path, has_seed: bool) -> Result<(ResultsFile, Vec<Record>)> {
        ResultsFile::resume(path, |former, seed| {
            // Anyone may leave an open field. In a closed one, a missing brain more likely means the wrong file.
            let lacks_a_brain =
                !self.field.is_open && former.labels().any(|label| self.field.place_of(label).is_none());
            if !self.field.follows(former) || lacks_a_brain {
                return Err(Error::bad_input(
                    "it holds results from other brains, settings or another map; give --out a new file",
                ));
            }
            if has_seed && seed != self.first_seed() {
                return Err(Error::bad_input(format!(
                    "it holds results from --seed {seed}; use that seed, or give --out a new file"
                )));
            }
            self.base.seed = seed;
            Ok(())
        })
    }

    pub fn schedule(&self) -> Schedule<'_> {
        let seeds = (0..self.maps).map(|map| self.base.seed.wrapping_add(map.into())).collect();
        Schedule { field: &self.field, first_seed: self.base.seed, seeds }
    }

    pub fn brain_named(&self, label: &str) -> Result<usize> {
        if let Some(brain) = self.field.place_of(label.trim()) {
            return Ok(brain);
        }
        if self.field.refused.iter().any(|refused| refused.entry == label.trim()) {
            return Err(Error::bad_input(format!("{} can't play", quoted(label))));
        }
        let guess = nearest(label, self.field.labels()).unwrap_or_default();
        Err(Error::bad_input(format!(
            "no brain that plays has the label {}; did you mean {}?",
            quoted(label),
            quoted(guess)
        )))
    }

    /// The warnings about every bot's command, and about the map of one match.
    pub fn warnings(&self, fixture: &Fixture) -> Result<Vec<String>> {
        Setup { seed: fixture.seed, ..self.base.clone() }.foresee_warnings()
    }

    pub fn try_out_bots(&self) -> Result<()> {
        self.base.try_out_bots()
    }

    pub fn setup(&self, fixture: &Fixture) -> Setup {
        let mut setup = self.base.clone();
        setup.seed = fixture.seed;
        setup.brains = fixture.seating.iter().map(|&brain| self.base.brains[brain].clone()).collect();
        let numbers = Vec::from_iter(fixture.seating.iter().map(|brain| (brain + 1).to_string()));
        let heading = format!("seed {}, brains {}, ", fixture.seed, numbers.join(" "));
        setup.bots.log = setup.bots.log.headed(heading).naming(setup.brains.iter().map(BrainSpec::label));
        setup
    }

    /// The match's replay is kept in the folder `replays`, if there is one.
    pub fn play(&self, fixture: &Fixture, replays: Option<&Path>) -> Result<Record> {
        let setup = self.setup(fixture);
        let mut session = Session::start(&setup, replays.is_some())?;
        let mut study = Study::new(session.game());
        let scores = play_and_sample_scores(&mut session, &mut study);
        let has_sketch = fixture.seed.wrapping_sub(self.first_seed()) < MAPS_WITH_SKETCHES;
        let mut record = Record {
            field: self.field.clone(),
            first_seed: self.first_seed(),
            seating: fixture.seating.clone(),
            command: setup.command_line(),
            replay: None,
            result: session.game().result(),
            details: (0..self.field.seats).map(|colony| details_of(colony, &session, &study, &scores)).collect(),
            sketch: has_sketch.then(|| study.sketch()),
        };
        if let Some(folder) = replays {
            let path = Path::new(".").join(folder).join(record.replay_name());
            disk::save(&path, &session.replay()?)?;
            record.set_replay(path);
        }
        Ok(record)
    }
}

/// Plays the match to its end. Each sample has the score of every colony.
fn play_and_sample_scores(session: &mut Session, study: &mut Study) -> Vec<Vec<u64>> {
    let mut sampler = Sampler::new(session.game().settings().total_ticks(), CURVE_INTERVALS);
    while !sampler.is_complete() {
        if sampler.is_due(session.game().tick()) {
            sampler.add(session.game().colonies().map(|colony| colony.score).collect());
        } else {
            session.step();
            study.record(session.game());
        }
    }
    sampler.take_samples()
}

fn details_of(colony: usize, session: &Session, study: &Study, sampled_scores: &[Vec<u64>]) -> Details {
    let time_used = session.game().controller(colony).time_used();
    Details {
        curve: sampled_scores.iter().map(|scores| scores[colony]).collect(),
        log: session.first_log(colony).iter().map(|line| printable(line, LOG_CHARS)).collect(),
        seconds: time_used.map(|time| rounded(time.total.as_secs_f64())),
        work: Some(study.work_of(colony, session.game())),
    }
}

fn stated_settings(setup: &Setup) -> StatedSettings {
    let size = setup.given_map.as_ref().map_or(setup.settings.size(), |given| given.map.size());
    StatedSettings {
        width: size.width,
        height: size.height,
        seconds: setup.settings.seconds,
        workers: setup.settings.workers,
        commanders: setup.settings.commanders,
        fuel: setup.bots.sandbox.fuel,
        options: setup.conditions_as_typed(),
    }
}

fn check_number_of_brains(brains: usize, is_open: bool) -> Result<()> {
    if (2..=MAX_BRAINS).contains(&brains) {
        return Ok(());
    }
    let given = if is_open { format!("and {brains} can play") } else { "each with its own --brain".to_owned() };
    Err(Error::bad_input(format!("a tournament takes 2 to {MAX_BRAINS} brains, {given}")))
}

/// Each brain gets at most one seat, and a match needs rivals.
fn check_seats(setup: &Setup) -> Result<()> {
    let brains = setup.brains.len();
    let seats = setup.colonies();
    if (2..=brains).contains(&seats) {
        return Ok(());
    }
    let Some(map_with_anthills) = setup.given_map.as_ref().filter(|given| !given.map.nests.is_empty()) else {
        return Err(Error::bad_input("`match.colonies` makes 1 colony, but a tournament's matches need at least 2"));
    };
    let map = quoted(&map_with_anthills.name);
    Err(Error::bad_input(if seats == 1 {
        format!("the map {map} has 1 anthill, but a tournament's matches need at least 2")
    } else {
        format!(
            "the map {map} has {seats} anthills and so needs {seats} brains, but {brains} were given; add a --brain, \
             which may be one of them again"
        )
    }))
}

/// The second brain with a label becomes `label #2`, and so on.
fn number_repeated_labels(brains: &mut [BrainSpec]) {
    let mut taken = Vec::new();
    for spec in brains {
        let label = spec.label();
        if taken.contains(&label) {
            // `--brain` would not read back a label with these signs, or a very long one.
            let stem: String = label.replace([':', '='], " ").chars().take(150).collect();
            spec.label = (2..).map(|copy| format!("{stem} #{copy}")).find(|numbered| !taken.contains(numbered));
        }
        taken.push(spec.label());
    }
}
