//! A tournament that is about to be played, and playing one of its matches.

use std::path::Path;
use std::sync::Arc;

use super::entries::Entries;
use super::field::{Field, MAX_BRAINS};
use super::fingerprint;
use super::record::{Details, Record};
use super::results::ResultsFile;
use super::schedule::{self, Fixture, Schedule};
use crate::basics::error::{Error, Result};
use crate::basics::escape::{self, nearest, printable, quoted};
use crate::basics::statistics::rounded;
use crate::platform::disk;
use crate::play::session::Session;
use crate::play::setup::Setup;

const MAX_MATCHES: usize = 500_000;
const CURVE_STEPS: u32 = 12;
const LOG_CHARS: usize = 200;

pub struct Plan {
    /// With all the brains, and the first map's seed.
    base: Setup,
    maps: u32,
    pub field: Arc<Field>,
}

impl Plan {
    pub fn new(mut base: Setup, maps: u32, entries: Option<Entries>) -> Result<Self> {
        let (is_open, conditions) = (entries.is_some(), Some(fingerprint::of_conditions(&base)));
        let Entries { playing, refused } = entries.unwrap_or_default();
        base.brains.extend(playing);
        let brains = base.brains.len();
        if !(2..=MAX_BRAINS).contains(&brains) {
            let given = if is_open { format!("and {brains} can play") } else { "each with its own --brain".to_owned() };
            return Err(Error::bad_input(format!("a tournament takes 2 to {MAX_BRAINS} brains, {given}")));
        }
        base.settings.colonies = base.settings.colonies.min(brains as u32);
        check_seats(&base)?;
        let mut labels = Vec::new();
        for spec in &mut base.brains {
            let label = spec.label();
            if labels.contains(&label) {
                // A label can't have these, as `--brain` would not read it back.
                let stem: String = label.replace([':', '='], " ").chars().take(150).collect();
                spec.label = (2..).map(|copy| format!("{stem} #{copy}")).find(|label| !labels.contains(label));
            }
            labels.push(spec.label());
        }
        base.active_settings().check()?;
        let (tournament, entrants) =
            (fingerprint::of_setup(&base), base.brains.iter().map(fingerprint::entrant).collect());
        let field = Arc::new(Field { tournament, conditions, entrants, seats: base.colonies(), is_open, refused });
        if schedule::seatings(&field, 0).len().max(1) * maps as usize > MAX_MATCHES {
            return Err(Error::bad_input(format!(
                "--maps {maps} makes more than {MAX_MATCHES} matches, which is the limit"
            )));
        }
        Ok(Self { base, maps, field })
    }

    pub fn first_seed(&self) -> u64 {
        self.base.seed
    }

    /// Without a `--seed`, the file's own is taken up.
    pub fn resume(&mut self, path: &Path, has_seed: bool) -> Result<(ResultsFile, Vec<Record>)> {
        ResultsFile::resume(path, |former, seed| {
            // With entries, anyone may leave. Without, a --brain that has gone is more likely a file given by mistake.
            let has_all = former.entrants.iter().all(|entrant| self.field.place_of(&entrant.label).is_some());
            if !self.field.follows(former) || !has_all && !self.field.is_open {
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
        self.field.place_of(label.trim()).ok_or_else(|| {
            if self.field.refused.iter().any(|refused| refused.entry == label.trim()) {
                return Error::bad_input(format!("{} can't play", quoted(label)));
            }
            let guess = nearest(label, self.field.entrants.iter().map(|entrant| &*entrant.label)).unwrap_or_default();
            Error::bad_input(format!(
                "no brain that plays has the label {}; did you mean {}?",
                quoted(label),
                quoted(guess)
            ))
        })
    }

    /// Those of every bot's command, and of one match's map.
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
        let seats: Vec<_> = fixture.seating.iter().map(|brain| (brain + 1).to_string()).collect();
        let heading = format!("seed {}, brains {}, ", fixture.seed, seats.join(" "));
        setup.bots.log = setup.bots.log.headed(heading).naming(setup.brains.iter().map(|brain| brain.label()));
        setup
    }

    /// With a folder for `replays`, the record's command opens the replay, which outlasts an edit of the bots.
    pub fn play(&self, fixture: &Fixture, replays: Option<&Path>) -> Result<Record> {
        let setup = self.setup(fixture);
        let (mut session, mut details) =
            (Session::start(&setup, replays.is_some())?, vec![Details::default(); self.field.seats]);
        for step in 0..=CURVE_STEPS {
            while session.game().tick() < setup.settings.total_ticks() * step / CURVE_STEPS {
                session.step();
            }
            details
                .iter_mut()
                .zip(session.game().colonies())
                .for_each(|(details, colony)| details.curve.push(colony.score));
        }
        for (colony, details) in details.iter_mut().enumerate() {
            details.log = session.first_log(colony).iter().map(|line| printable(line, LOG_CHARS)).collect();
            details.seconds =
                session.game().controller(colony).time_used().map(|time| rounded(time.total.as_secs_f64()));
        }
        let mut command = setup.command_line();
        if let Some(path) = replays.map(|folder| Path::new(".").join(folder).join(self.replay_name(fixture))) {
            disk::save(&path, &session.replay()?)?;
            command =
                format!("{} replay {}", crate::platform::program_name(), escape::shell_word(&path.to_string_lossy()));
        }
        let (field, seating) = (self.field.clone(), fixture.seating.clone());
        Ok(Record { field, first_seed: self.first_seed(), seating, command, result: session.game().result(), details })
    }

    /// The hash keeps apart labels that make the same name, versions of a bot, and other settings.
    fn replay_name(&self, fixture: &Fixture) -> String {
        let seated = Vec::from_iter(fixture.seating.iter().map(|&brain| &self.field.entrants[brain]));
        let names = String::from_iter(seated.iter().map(|entrant| format!("-{}", escape::file_word(&entrant.label))));
        let known_as = seated.iter().flat_map(|one| [Some(&one.label), one.player.as_ref(), one.source.as_ref()]);
        let hash = fingerprint::hash(known_as.chain([self.field.conditions.as_ref()]).flatten());
        format!("{}{names}-{}.myrmex", fixture.seed, &hash[..8])
    }
}

/// Each brain gets at most one seat, and a match needs rivals.
fn check_seats(setup: &Setup) -> Result<()> {
    let (brains, seats) = (setup.brains.len(), setup.colonies());
    let map = setup.given_map.as_ref().filter(|given| !given.map.nests.is_empty()).map(|given| quoted(&given.name));
    Err(Error::bad_input(match map {
        _ if (2..=brains).contains(&seats) => return Ok(()),
        None => "`match.colonies` makes 1 colony, but a tournament's matches need at least 2".to_owned(),
        Some(map) if seats == 1 => format!("the map {map} has 1 anthill, but a tournament's matches need at least 2"),
        Some(map) => format!(
            "the map {map} has {seats} anthills and so needs {seats} brains, but {brains} were given; add a --brain, \
             which may be one of them again"
        ),
    }))
}
